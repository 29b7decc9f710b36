"""The cleric's spells."""

from pyrules.games.dungeon_world.playbooks.rows import gain, modifier, row, spell_list

SPELLS = spell_list(
    "cleric",
    {
        0: (row("Light"), row("Sanctify"), row("Guidance")),
        1: (
            row("Bless", modifier("roll", "+1", whom="target"), upkeep=True, for_battle=True, aim="friend"),
            row("Cure Light Wounds", healing="1d8", aim="friend"),
            row("Detect Alignment"),
            row("Cause Fear", upkeep=True, aim="foe"),
            row("Magic Weapon", modifier("damage", "+1d4", when="chosen_weapon"), upkeep=True, aim="weapon"),
            row(
                "Sanctuary",
                modifier(
                    "healed",
                    "+1d4",
                    whom="anyone",
                    choice="within the sanctuary",
                    usual=True,
                    ruling="presence",
                ),
                lingers=True,
            ),
            row("Speak With Dead"),
        ),
        3: (
            row(
                "Animate Dead",
                gain("count", "1d4 traits", result="7+"),
                gain("summon", "Zombie", result="7+", ruling="zombie"),
                upkeep=True,
            ),
            row("Cure Moderate Wounds", healing="2d8", aim="friend"),
            row("Darkness", upkeep=True),
            row("Resurrection"),
            row("Hold Person", aim="foe"),
        ),
        5: (
            row("Revelation", gain("insight", "+1", result="7+")),
            row("Cure Critical Wounds", healing="3d8", aim="friend"),
            row("Divination"),
            row("Contagion", upkeep=True, aim="foe"),
            row("Words of the Unspeaking"),
            row("True Seeing", upkeep=True),
            row(
                "Trap Soul",
                modifier("roll", "+1", whom="party", choice="against the trapped soul"),
                lingers=True,
            ),
        ),
        7: (
            row("Word of Recall"),
            row("Heal", gain("heal", "max HP", result="7+"), aim="friend"),
            row(
                "Harm",
                gain("suffer", "1d6 ignores armor", result="7+"),
                damage="2d8 ignores armor",
                aim="foe",
            ),
            row("Sever", upkeep=True, aim="foe"),
            row("Mark of Death"),
            row("Control Weather"),
        ),
        9: (
            row("Storm of Vengeance"),
            row("Repair", gain("heal", result="7+"), aim="friend"),
            row(
                "Divine Presence",
                modifier(
                    "taken", "+1d10", whom="anyone", choice="present without leave", ruling="divine_presence"
                ),
                upkeep=True,
            ),
            row("Consume Unlife", gain("drain", result="7+"), aim="foe"),
            row("Plague", upkeep=True),
        ),
    },
)
