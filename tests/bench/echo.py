"""The baseline: stock Channels, passing each message on to a group of two."""

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})


class EchoConsumer(AsyncWebsocketConsumer):
    async def connect(self):
        self.groups = [self.scope["path"].replace("/", ".")]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send('{"version": 0}')

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send(self.groups[0], {"type": "echo", "text": text_data})

    async def echo(self, message):
        await self.send(message["text"])


app = EchoConsumer.as_asgi()
