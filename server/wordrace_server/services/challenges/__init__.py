"""Words that somebody has set, for each player to play when they like. Several are homework."""
