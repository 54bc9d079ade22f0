"""What the server does. REST and the socket both call these and hold no logic."""
