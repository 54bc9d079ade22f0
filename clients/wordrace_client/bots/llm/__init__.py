"""A language model as a bot. Only `endpoint.py` needs the extra wordrace[llm]."""
