"""Small controls that the panels and topics share."""
