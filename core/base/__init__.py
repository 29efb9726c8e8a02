"""What knows neither fits nor scenes."""
