"""A device whose storage can fill up, be blocked or die, and whose tabs hear of each other late."""

import asyncio
from collections import deque

from pyrules.engine import Table
from pyrules.games import load_game
from tests.rules.support import submitted
from web.app.platform.host import StorageBlocked, StorageFull
from web.app.storage import Store, new_id, now


class Killed(BaseException):
    pass


class Device:
    def __init__(self, *, locks=True, channel=True):
        self.data, self.tabs = {}, []
        self.locks, self.channel = locks, channel
        self.room, self.blocked, self.writes_left = 10**9, False, None
        self.relay = None  # A FakeRelay, for playing together

    def used(self):
        return sum(len(key) + len(value) for key, value in self.data.items())

    async def tab(self):
        host = Tab(self)
        store = Store(lambda: None, host)
        await store.start()
        return store

    def count_write(self):
        if self.writes_left == 0:
            raise Killed
        if self.writes_left:
            self.writes_left -= 1


class Local:
    def __init__(self, tab):
        self.tab, self.device = tab, tab.device
        self.stale = None

    def get(self, key):
        return None if self.device.blocked else (self.stale or self.device.data).get(key)

    def set(self, key, value):
        device = self.device
        if device.blocked:
            raise StorageBlocked
        growth = len(value) - len(device.data[key]) if key in device.data else len(key) + len(value)
        if growth > 0 and device.used() + growth > device.room:
            raise StorageFull
        device.count_write()
        if device.data.get(key) != value:
            device.data[key] = value
            self.tab.tell_others("stored", key)

    def remove(self, key):
        if not self.device.blocked and key in self.device.data:
            self.device.count_write()
            del self.device.data[key]
            self.tab.tell_others("stored", key)

    def names(self):
        return [] if self.device.blocked else list(self.device.data)


class Session(dict):
    set = dict.__setitem__


class Tab:
    def __init__(self, device):
        self.device, self.lock, self.frozen, self.inbox = device, None, False, deque()
        self.local, self.session = Local(self), Session()
        self.transport = None
        device.tabs.append(self)

    def listen(self, **listeners):
        self.listeners = listeners

    def post(self, message):
        if self.device.channel:
            self.tell_others("message", message)

    def tell_others(self, kind, text):
        for tab in self.device.tabs:
            if tab is not self:
                tab.inbox.append((kind, text))
                asyncio.get_running_loop().call_soon(tab.deliver)

    def deliver(self):
        while self.inbox and not self.frozen:
            kind, text = self.inbox.popleft()
            self.listeners[kind](text)

    def thaw(self):
        self.frozen = False
        self.deliver()

    def kill(self):
        self.frozen = True
        self.device.tabs.remove(self)
        if self.transport:
            self.transport.kill()

    async def load_transport(self):
        self.transport = self.transport or self.device.relay.transport()
        return self.transport

    def hold(self, lock):
        self.lock = lock

    async def is_held(self, lock):
        return any(tab.lock == lock for tab in self.device.tabs) if self.device.locks else None

    def ask_to_persist(self):
        self.persistent = False

    def is_visible(self):
        return not self.frozen


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


async def new_table(store, name="Crew", *people):
    await store.create(Table.new(load_game("roll-1"), id_=new_id(), name=name))
    for person in people:
        add(store, person)
    return store.table.id


def act(store, **action):
    table, history, _ = submitted(store.table, store.history, action, id_=new_id(), time=now())
    store.commit(table, history)


def add(store, name, **fields):
    act(store, do="add", set={"name": name, **fields})


def names(store):
    return [character.name for character in store.table.characters.values()]
