"""Generated names, after the pictures of the lotería. They are the same in every language."""

import random

from django.utils.text import slugify

NOUNS = (
    *("El Gallo", "El Catrín", "El Venado", "El Nopal", "El Sol", "El Jaguar", "El Colibrí"),
    *("El Coyote", "El Ajolote", "El Tecolote", "El Cometa", "El Maguey", "El Quetzal"),
    *("El Tambor", "El Volcán", "El Trompo", "La Sirena", "La Luna", "La Estrella", "La Garza"),
    *("La Rosa", "La Palma", "La Sandía", "La Campana", "La Paloma", "La Iguana", "La Piñata"),
    *("La Catrina", "La Marimba", "La Tortuga", "La Chalupa", "La Dalia"),
)
# Each adjective has the same form for masculine and feminine nouns.
ADJECTIVES = (
    *("Alegre", "Valiente", "Audaz", "Feliz", "Veloz", "Amable", "Elegante", "Gentil", "Leal"),
    *("Azul", "Tenaz", "Sagaz", "Genial", "Cordial", "Noble", "Ágil", "Jovial", "Tropical"),
    *("Puntual", "Paciente", "Brillante", "Cortés", "Triunfal", "Musical"),
)
PORTRAITS = {noun: slugify(noun.split()[1]) for noun in NOUNS}


def draw_alias(rng: random.Random) -> str:
    return f"{rng.choice(NOUNS)} {rng.choice(ADJECTIVES)}"


def noun_of(alias: str) -> str:
    return alias.rpartition(" ")[0]


def portrait_of(alias: str) -> str:
    return PORTRAITS.get(noun_of(alias), "nobody")


def draw_another(alias: str) -> str:
    while (drawn := draw_alias(random.SystemRandom())) == alias:
        continue
    return drawn
