"""Records that change while sockets follow them: presence, timers and jobs, for any kind."""
