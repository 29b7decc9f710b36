"""The dice as they fell, for a page that draws them: each face, and whether it counts."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pyrules.dice import Roll
from pyrules.engine.faces import Pool


class Die(NamedTuple):
    """One die on the table. One that was dropped does not count."""

    sides: int
    face: int
    counts: bool = True


class Thrown(NamedTuple):
    """One pool's roll. If the rules say which faces count, `only` has them, and overrides the notation."""

    pool: Pool
    roll: Roll
    only: Collection[int] | None = None

    def dice(self) -> Iterator[Die]:
        """Each die, in the order of rolling. Of equal faces, the first is the one that is kept."""
        left = iter(self.roll.faces)
        for term in self.roll.expression.terms:
            faces = [next(left) for _ in term.dice]
            kept = sorted(range(len(faces)), key=faces.__getitem__, reverse=term.keep == "best")[: term.kept]
            for at, (sides, face) in enumerate(zip(term.dice, faces, strict=True)):
                yield Die(sides, face, at in kept if self.only is None else face in self.only)


def by_pool(pools: Sequence[Pool], roll: Roll) -> list[Thrown]:
    """The part of a roll that each pool threw."""
    if len(pools) == 1:
        return [Thrown(pools[0], roll)]
    faces = iter(roll.faces)
    rolled = (pool for pool in pools if pool.dice.terms)
    return [Thrown(pool, Roll.of(pool.dice, [next(faces) for _ in pool.dice.dice])) for pool in rolled]
