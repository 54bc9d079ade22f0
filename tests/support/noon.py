"""Every run happens at about noon, so that no daily changes while a test is playing it."""

import datetime
import os
import time

from wordrace_server.settings import ServerSettings

#: The sign in these names is the opposite of the offset's.
NOON_ZONE = f"Etc/GMT{datetime.datetime.now(datetime.UTC).hour - 12:+}"


def move_to_noon():
    """It becomes the computer's zone for this process, and for every program that it starts."""
    os.environ["TZ"] = NOON_ZONE
    time.tzset()
    # A node in this process skips the start at which a server takes the computer's zone.
    ServerSettings.__init__.__kwdefaults__["daily_zone"] = NOON_ZONE
