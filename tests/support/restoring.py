from wordrace_server.store import backup


async def restore(store, records):
    """Restore what `backup.dump` gave, without a file in between."""
    values = [backup.KINDS[r.kind].imported(r.value, r.format) for r in records]
    await backup.restore(store, zip(records, values, strict=True))
