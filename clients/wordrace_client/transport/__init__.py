"""Getting a command to the server and its answer back, over the socket or HTTP."""
