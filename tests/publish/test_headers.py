import email
import email.policy
from email.header import decode_header, make_header
from email.headerregistry import Address
from email.message import EmailMessage

from hypothesis import example, given
from hypothesis import strategies as st

from digest.publish.headers import POLICY, header_text

TEXTS = st.lists(st.text('abcdefgh,"()\\=?_.éβжщ珊🪸', min_size=1, max_size=90), min_size=1, max_size=8).map(" ".join)


@given(TEXTS)
@example("Reefs, lagoons and atolls: the weekly digest of the laboratory for the study of warm seas")
@example("Еженедельный обзор статей о коралловых рифах и тёплых морях")  # noqa: RUF001
def test_each_header_reads_back(text):
    text = header_text(text)
    message = EmailMessage(POLICY)
    message["Subject"], message["From"] = text, Address(text, "digest", "example.org")
    sent = message.as_bytes()
    read = email.message_from_bytes(sent, policy=email.policy.default)
    assert str(read["Subject"]) == text
    [sender] = read["From"].addresses
    assert sender.addr_spec == "digest@example.org"
    if text.isascii():
        assert sender.display_name == text
    else:  # Python's newer parser puts a space between a name's encoded words, against RFC 2047
        assert str(make_header(decode_header(email.message_from_bytes(sent)["From"]))) == f"{text} <digest@example.org>"
        assert max(map(len, sent.splitlines())) <= 76
