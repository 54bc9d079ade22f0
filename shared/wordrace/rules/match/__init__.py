"""The rules of a match: one link, a roster, and rounds that are ordinary races.

As with a game, each command is a pure function, and one that changes nothing returns the match that
it was given. Call `advance` before a command and after it. Then, while a round is `playing`,
`steer` its game and `count` it once it is over. Otherwise `begin` a round if one `is_due`.
"""
