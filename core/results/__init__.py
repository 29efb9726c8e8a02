"""What every topic returns, and every output renders: named quantities, sentences, and tables of them."""
