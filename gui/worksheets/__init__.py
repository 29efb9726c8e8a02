"""Setting, handing out, answering and marking a worksheet."""
