"""Varying, handing out and marking a worksheet."""
