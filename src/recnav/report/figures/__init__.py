"""The figures. Each is a function from stored tables to a Matplotlib figure."""
