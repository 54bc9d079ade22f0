"""Routes of a player's saved lists."""

from litestar import delete, get, patch, post
from litestar.params import FromPath, JSONBody

from wordrace.protocol import ListChanges, ListSummary, NewList, SavedList
from wordrace.protocol.lists import MAX_LIST_BODY_BYTES
from wordrace_server.api.call import TOKEN, Call
from wordrace_server.api.problems import problems

_LIST = "/v1/lists/{id:str}"


@post("/v1/lists", security=TOKEN, responses=problems(), request_max_body_size=MAX_LIST_BODY_BYTES)
async def create_list(request: Call, data: JSONBody[NewList]) -> SavedList:
    """Save words and clues, to make matches and homework from. They last as long as you do."""
    return await request.node.lists.create(await request.player(), data)


@get(_LIST, security=TOKEN, responses=problems(404))
async def read_list(request: Call, id: FromPath[str]) -> SavedList:
    """One of your own."""
    return await request.node.lists.read((await request.player()).player.id, id)


@patch(_LIST, security=TOKEN, responses=problems(404), request_max_body_size=MAX_LIST_BODY_BYTES)
async def change_list(request: Call, id: FromPath[str], data: JSONBody[ListChanges]) -> SavedList:
    """A match or homework that was made from it does not change."""
    return await request.node.lists.change(await request.player(), id, data)


@delete(_LIST, security=TOKEN, responses=problems(404))
async def delete_list(request: Call, id: FromPath[str]) -> None:
    """A match or homework that was made from it goes on."""
    await request.node.lists.delete((await request.player()).player.id, id)


@get("/v1/me/lists", security=TOKEN, responses=problems())
async def list_your_lists(request: Call) -> list[ListSummary]:
    """Up to 200, the latest changed first."""
    return await request.node.lists.listing((await request.player()).player.id)


ROUTES = [create_list, read_list, change_list, delete_list, list_your_lists]
