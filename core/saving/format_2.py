"""Documents of format 2, whose fields are today's but meant something else in places."""

from core.document.scene import Document


def migrated(document: Document) -> Document:
    return document
