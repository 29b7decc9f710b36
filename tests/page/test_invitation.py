"""An invitation survives the ways that links travel, and a damaged one says so."""

import pytest

from pyrules import RulesError
from web.app.platform.relay import MAX_MESSAGE, Invitation, Relay, check_size, read_invitation, relay_of

INVITATION = Invitation("wss://relay.example:8084/mqtt", "r" * 22, "k-" * 21 + "k", "h_" * 21 + "h")
LINK = f"https://scarsheet.example/#{INVITATION.fragment()}"


@pytest.mark.parametrize(
    "text", [INVITATION.fragment(), LINK, f"Join us: <{LINK}>. See you!", f" {LINK[:70]}\r\n{LINK[70:]}\n"]
)
def test_a_pasted_link_is_read(text):
    assert read_invitation(text) == INVITATION


def test_every_cut_and_every_changed_character_is_noticed():
    for at in range(LINK.index("=") + 1, len(LINK)):
        for damaged in LINK[:at], f"{LINK[:at]}é{LINK[at + 1 :]}", f"{LINK[:at]}Q{LINK[at + 1 :]}":
            if damaged != LINK:
                with pytest.raises(RulesError, match="damaged or cut short"):
                    read_invitation(damaged)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("join=2.anything", "newer Scarsheet"), ("#share=1", "not an invitation"), (LINK * 99, "too long")],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_invitation(text)


def test_an_invitation_can_name_only_a_relay_of_this_site():
    listed = Relay("Ours", INVITATION.relay, "")
    assert relay_of(INVITATION, [listed]) == listed
    with pytest.raises(RulesError, match=r"wss://other\.example, which this copy"):
        relay_of(INVITATION._replace(relay="wss://other.example"), [listed])


def test_the_limit_counts_bytes():
    check_size("state", "x" * MAX_MESSAGE)
    with pytest.raises(RulesError, match="200,002 bytes"):
        check_size("state", "é" * (MAX_MESSAGE // 2 + 1))
