"""The wire contract: messages, REST types and the view of a game.

Each module's `__all__` is public from here; the modules themselves are internal.

A field's `#:` comment is its description in the server's schemas, and `As Other.` borrows that of
the same field in `Other`. Times are Unix milliseconds.
"""

# ruff: noqa: F403
from wordrace.protocol.bots import *
from wordrace.protocol.game_view import *
from wordrace.protocol.league_view import *
from wordrace.protocol.lists import *
from wordrace.protocol.match_commands import *
from wordrace.protocol.match_view import *
from wordrace.protocol.report import *
from wordrace.protocol.resources import *
from wordrace.protocol.to_client import *
from wordrace.protocol.to_server import *
from wordrace.protocol.viewing import *
