"""Groups who compare their dailies."""
