"""A bot that talks JSON lines, as a program in any language can. It imports nothing of Wordrace.

Try it with: wordrace bench --exec "python examples/exec_bot.py"
"""

import json
import sys
from collections import Counter

for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["type"] == "words":
        # The lists come once, and get no reply.
        common = Counter(letter for word in message["answers"] for letter in set(word))
        worth = {word: sum(common[letter] for letter in set(word)) for word in message["guesses"]}
    elif message["type"] == "turn":
        word = max(message["candidates"], key=lambda word: worth.get(word, 0))
        sys.stdout.buffer.write(f"{word}\n".encode())
        sys.stdout.buffer.flush()  # Or the word waits in the buffer until the time is up.
