"""`wordrace lists`: keep words and clues on the server, for classes and homework."""

from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import language_option, list_options, refuse_flags
from wordrace_cli.output import confirm, json_option, show_either, show_json, tell, yes_option
from wordrace_cli.own_words import OwnWords, checked_title

if TYPE_CHECKING:
    from wordrace.protocol import SavedList


@click.command()
@click.argument("title", required=False)
@click.option("--save", "words", metavar="FILE", help="Save the words and clues of a file or URL.")
@click.option("--delete", is_flag=True, help="Delete it. What was made from it goes on.")
@list_options
@language_option
@yes_option
@json_option
@connection_options
def lists(
    connection: ConnectionOptions,
    title: str | None,
    delete: bool,
    yes: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Keep lists of words and clues, for `match --saved` and `challenge --saved`.

    \b
      wordrace lists                           lists yours
      wordrace lists "Week 3" --save FILE      saves one, or replaces its words
      wordrace lists "Week 3"                  shows one, by its title or id
      wordrace lists "Week 3" --delete         deletes one
    """
    from wordrace_client.terminal.text import homework

    if title is None:
        refuse_flags({"save": flags["words"], "delete": delete}, "needs the list's title")
    if flags["words"] is None:
        refuse_flags({"language": flags["language"]}, "goes only with --save")
    else:
        refuse_flags({"delete": delete}, "does not go with --save")
    own = OwnWords(flags)
    if title is None:
        run(_list(connection, as_json))
    elif own:
        title = checked_title(title)
        if old := run(_find(connection, title, missing_ok=True)):
            confirm(f"Replace the {old.word_count:,} words of {old.title}?", yes)
        run(_save(connection, title, own, old, as_json))
    elif (saved := run(_find(connection, title))) and delete:
        confirm(f"Delete {saved.title}, with its {saved.word_count:,} words?", yes)
        run(_delete(connection, saved))
    elif saved:
        show_either(as_json, saved, homework.list_report(saved))


async def _list(connection: ConnectionOptions, as_json: bool) -> None:
    from wordrace_client.terminal.text.homework import lists_report

    async with visit(connection, player="if_saved") as client:
        saved = await client.saved_lists() if client.player else []
    show_either(as_json, {"lists": saved}, lists_report(saved))


async def _find(
    connection: ConnectionOptions, title: str, missing_ok: bool = False
) -> "SavedList | None":
    from wordrace_client.terminal.session.lookup import find_list, lists_named

    async with visit(connection, player="needed" if missing_ok else "saved") as client:
        if missing_ok and not await lists_named(client, title):
            return None
        return await client.saved_list((await find_list(client, title)).id)


async def _save(
    connection: ConnectionOptions, title: str, own: OwnWords, old: "SavedList | None", as_json: bool
) -> None:
    import shlex

    from wordrace_client.terminal.text.wording import counted

    async with visit(connection) as client:
        fields = await own.fields(client)
        if old:
            saved = await client.change_list(old.id, **fields)
        else:
            saved = await client.create_list(title, **fields)
    if as_json:
        return show_json(saved)
    named = shlex.quote(saved.title)
    tell(f"Saved {saved.title}, with {counted(saved.word_count, 'word')}.")
    tell(f"For a class: wordrace match --saved {named} --no-host-plays")
    return tell(f"For homework: wordrace challenge --saved {named}")


async def _delete(connection: ConnectionOptions, saved: "SavedList") -> None:
    async with visit(connection, player="saved") as client:
        await client.delete_list(saved.id)
    tell(f"Deleted {saved.title}.")
