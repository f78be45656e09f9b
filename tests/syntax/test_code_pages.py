"""A file in an old code page is read rightly or refused, and never garbled."""

import pytest

from abdsl import ContentError
from abdsl.syntax.decode import decode
from support import run_cli

WESTERN = [
    "Café du marché",
    "Crème brûlée à l’œuf",
    "Moinho São João, três irmãos e canções",
    "¿Dónde está el niño? ¡Aquí!",
    "Größe Mühle, ÄÖÜ und Übel",
    "Smørrebrød på æblegården",
    "Hääyö på ön",
    "Città è già più in là, così",
    "Þórður á Íslandi",
    "Café Müller, São Paulo, señor Åke",
    "It’s “warm” – and 12 m² for £3… ©",
    "CAFÉ nº 1",
    "naïve",
    "Tõrva õlu ja jäätis",
]
OTHERS = [
    ("cp1251", "Мельница. Мука наверху.", "1251"),
    ("cp1251", "Дом", "1251"),
    ("koi8_r", "Старая мельница на реке", "KOI8"),
    ("cp1250", "Młyn nad łąką", "1250"),
    ("cp1250", "Mlýn u řeky", "1250"),
    ("cp1250", "Město a čaj", "1250"),
    ("cp1250", "Sötét erdő", "1250"),
    ("cp1250", "Moară şi ţăran", "1250"),
    ("cp1254", "Değirmen ışığı", "1254"),
    ("cp1257", "Malūnas prie upės ir ežerų", "1257"),
    ("mac_roman", "Café du marché", "Mac OS"),
    ("mac_roman", "Schöne Mühle", "Mac OS"),
    ("cp850", "Café du marché, crème", "850"),
    ("cp1253", "Ο παλιός μύλος στο ποτάμι", "1253"),
    ("cp1255", "הטחנה הישנה על הנהר", "1255"),
    ("cp1256", "الطاحونة القديمة على النهر", "1256"),
    ("cp874", "โรงสีเก่าริมแม่น้ำ", "874"),
    ("cp932", "通路の奥に小さな扉がある。", "Shift JIS"),
    ("gb2312", "河边有一个小磨坊。", "GB 2312"),
    ("cp950", "河邊有一個小磨坊。", "Big5"),
    ("euc_kr", "강가에 있는 방앗간이다", "EUC-KR"),
]


def source(title):
    return f'# A mill\nhouse mill "{title}":\n  cost 4\n'


@pytest.mark.parametrize("title", WESTERN)
def test_windows_1252_opens(title):
    assert decode(source(title).encode("cp1252"), "a.abd") == source(title)


@pytest.mark.parametrize(("page", "title", "named"), OTHERS)
def test_any_other_is_refused_by_name(page, title, named):
    with pytest.raises(ContentError, match=f"a.abd:2:1.*looks like.*{named}"):
        decode(source(title).encode(page), "a.abd")


def test_a_stray_byte_does_not_garble_a_utf_8_file():
    with pytest.raises(ContentError, match=r"a\.abd:4:"):
        decode(source("São João").encode() + "  > Café\n".encode("cp1252"), "a.abd")


def test_fmt_leaves_a_refused_file_alone(tmp_path, small_base):
    file, data = tmp_path / "mill.abd", source("Мельница").encode("cp1251")
    file.write_bytes(data)
    run = run_cli("fmt", file)
    assert (run.status, file.read_bytes()) == (1, data)
    assert "Windows-1251" in run.out + run.err
