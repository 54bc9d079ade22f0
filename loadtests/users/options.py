"""What can be set about the users. Importing this does not patch the process."""

from argparse import ArgumentParser

PUPILS, BOTS, LEAGUE_MEMBERS = 30, 10, 8

#: How many play in one user of each kind, by default. Those who only watch are not counted.
PLAYERS = {
    "Racers": 2,
    "SoloPlayer": 1,
    "ReconnectStorm": 2,
    "QuickMatchPlayer": 1,
    "QuickMatchBot": 1,
    "Spectators": 2,
    "Classroom": PUPILS,
    "BotTournament": BOTS,
    "DailyRush": LEAGUE_MEMBERS,
}


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--other-hosts", default="", help="More nodes of the same server, separated by commas")
    add("--think", type=float, default=1.0, help="Mean seconds that a player takes over a guess")
    add("--patience", type=float, default=10.0, help="Seconds after which a view is missing")
    add("--audience", type=int, default=20, help="Sockets that watch each Spectators race")
    add("--storm-every", type=float, default=10.0, help="Seconds between reconnect storms")
    add("--pupils", type=int, default=PUPILS, help="Pupils in a Classroom, with the latecomer")
    add("--class-rounds", type=int, default=3, help="Rounds that a Classroom plays")
    add("--bots", type=int, default=BOTS, help="Bots in a BotTournament")
    add("--bot-rounds", type=int, default=100, help="Rounds of a BotTournament")
    add("--league-members", type=int, default=LEAGUE_MEMBERS, help="Players in a DailyRush")
    add("--midnight-every", type=float, default=15.0, help="Seconds between rushes for the daily")
