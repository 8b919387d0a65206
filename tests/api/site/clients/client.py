"""Calls the API at its argument with Python's defaults, and prints each answer on a line."""

import asyncio
import sys
import urllib.request

import requests
import websockets

api = sys.argv[1]
pieces = [b'{"name":', b'"Python"}']


async def ping() -> str:
    async with websockets.connect(f"ws{api[4:]}/ws", subprotocols=["chat"]) as socket:
        await socket.send('{"op":"ping"}')
        answer = await socket.recv()
    assert socket.close_code == 1000
    return answer


with requests.Session() as session:
    print(session.post(f"{api}/guests", json={"name": "Python"}).text)
    session.cookies.clear()
    print(session.post(f"{api}/guests", data=iter(pieces)).text)
print(urllib.request.urlopen(f"{api}/guests", iter(pieces)).read().decode())
print(requests.get(f"{api}/me").text)
print(asyncio.run(ping()))
