"""Structured logs. Both renderers escape line breaks and control characters in values."""

import logging
import sys

from wordrace.imports import without
from wordrace_server.settings import ServerSettings

with without("rich"):  # it is for coloured tracebacks, which neither renderer makes
    import structlog

log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    logging.getLogger("wordrace"),
    processors=[
        structlog.stdlib.filter_by_level,
        structlog.processors.format_exc_info,
        structlog.stdlib.render_to_log_kwargs,
    ],
    wrapper_class=structlog.stdlib.BoundLogger,
)


def configure_logs(settings: ServerSettings) -> None:
    """Send this process's logs, the libraries' included, to standard error."""
    renderer: structlog.typing.Processor = (
        structlog.processors.JSONRenderer()
        if settings.log_format == "json"
        else structlog.processors.KeyValueRenderer(key_order=["timestamp", "level", "event"])
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=renderer,
            foreign_pre_chain=[
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.stdlib.add_log_level,
                structlog.stdlib.ExtraAdder(),
                structlog.processors.format_exc_info,
            ],
        )
    )
    # The libraries stay at `warning`: below it they log frames and URLs, and so tokens.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("wordrace").setLevel(settings.log_level.upper())
