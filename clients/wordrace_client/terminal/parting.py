"""What is said when a sitting is over."""

from collections.abc import Iterator

from wordrace_client.terminal import sharing, wording
from wordrace_client.terminal.sitting import Sitting


def results(sitting: Sitting) -> Iterator[str]:
    """What the full screen prints when it has closed, so that it can be copied."""
    if sitting.match_offers("share"):
        yield f"{sharing.match_result(sitting)}\n"
    if result := sitting.last_result:
        yield f"{wording.outcome(result)}\n\n{sharing.game_result(sitting, result)}\n"
        if sitting.daily and sitting.daily.settled:
            yield "\n".join([sitting.daily.summary(), *sitting.daily.standings])


def farewell(sitting: Sitting) -> str:
    if sitting.ended or sitting.phase == "queue":
        return sitting.ended or "You left the queue."
    link = sharing.invitation(sitting).url
    back = f"To return{', choose Resume or run' * sitting.from_home}: wordrace join {link}"
    if sitting.match_offers("leave"):
        clock = ", and the clock is running" * (sitting.phase == "play")
        return f"You are still in the match{clock}. {back}"
    if sitting.in_match:
        kept = wording.kept_until(sitting.match.view.expires_at)
        return f"{kept} To see them: wordrace results {link}" * sitting.match_offers("results")
    view = sitting.view
    if view.settings.mode != "race":
        how = "." if sitting.from_home else ": the same command resumes it."
        return f"Your game is saved{how}" if sitting.phase == "play" else ""
    if sitting.phase == "play":
        return f"The clock is still running. {back}"
    if sitting.may("resign"):
        return f"The race is still open. {back}"
    return f"To see it again: wordrace replay {link}" if view.status == "finished" else ""
