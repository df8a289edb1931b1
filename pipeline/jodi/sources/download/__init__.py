"""Fetch one file, knowing nothing of the source that wants it.

cache.py    keeps recent and unfinished downloads; start here
client.py   HTTP, with retries, resuming and the mirror
content.py  says which file is wanted, and checks a copy of it
hub.py      the Hugging Face hub's address and token
by_hand.py  copies that the user fetches in a browser
"""
