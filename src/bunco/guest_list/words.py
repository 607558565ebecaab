"""The words that lists are made of. Every pattern here is for text that has been through `fold`."""

import re
import unicodedata


def fold(text: str) -> str:
    """Lower case, without accents or punctuation: "Can’t come!" becomes "cant come"."""
    text = re.sub("[\u0300-\u036f'’\ufeff]", "", unicodedata.normalize("NFKD", text[:400].casefold()))
    return " ".join(re.findall(r"[^\W_]+", text))


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ABSENT = (
    r"cancell?ed|cancell?ations?|(?:fully )?refunded|declined|(?:regretfully )?declines(?: with regrets?)?|regrets"
    r"|wait ?list(?:ed)?|waiting list|not (?:attending|coming|going|playing|interested|available|this time)"
    r"|(?:cant|cannot|can not|wont|will not|unable to|not able to|wont be able to)"
    r" (?:come|go|attend|join|make it|play|be there|be attending|be coming)"
    r"|dropped out|withdrawn|rsvp no|unavailable|out of town|(?:maybe )?next time|no show"
)
ABSENT = re.compile(rf"\b(?:{_ABSENT})\b")
ABSENT_WITH_A_DATE = re.compile(rf"(?:{_ABSENT})(?: on)?[\d ]*")
# These mean "not coming" only in a column about the booking.
VOID = re.compile(
    r"\b(?:void(?:ed)?|deleted|transferred|abandoned|rejected|decline|cancel|refund|fail(?:ed|ure)|denied|expired"
    r"|reversed|charge ?back|charged back|unsuccessful|removed|absent)\b"
)
STILL_ON = re.compile(
    r"(?:going|attending|coming|maybe|(?:un|not |fully |partially )?paid|completed?|confirmed|succeeded|successful"
    r"|purchased|registered|accepted|approved|active|valid|checked in|partially refunded|not refunded)"
)
ATTENDANCE = re.compile(r"\b(?:rsvp|attend\w*|com(?:e|ing)|going|make it|play\w*|join\w*|there)\b")
TO_PLAY = re.compile(r"\b(?:player|playing|seat|admission)\b")
TICKS, CROSSES = set("✓✔✅☑"), set("✗✘❌✖")
ANOTHER_OCCASION = re.compile(r"dinner|lunch|supper|meal|raffle|\blast\b|before|marketing|newsletter")
PAID_OUTRIGHT = re.compile(r"(?:(?:fully|pre) ?)?paid\b|completed?\b|succe|partial(?:ly)? refund")
UNPAID = re.compile(
    r"\b(?:unpaid|not (?:yet )?paid|(?:awaiting|pending) payment|payment (?:pending|due|requested)|owes|owing"
    r"|(?:will )?pay(?:s|ing)? (?:at|on|later))\b|^(?:pending|due|invoiced)$"
)
PAID = re.compile(
    rf"{PAID_OUTRIGHT.pattern}|(?:y|yes|true|x|pd|cash|che(?:ck|que)|card|credit|venmo|paypal|zelle|online|received)\b"
)
TICKET_WORDS = _set("ticket bunco bunko entry of for the a")
SEATS = _set("admission admit player seat general vip early bird table member adult senior guest single couple")
SEATS |= _set("individual standard regular registration night charge")
EXTRAS = _set("raffle drawing donation tip drink wine bottle dessert basket t shirt parking mulligan only")
REFUNDED = re.compile(r"\b(?:refund(?:ed)?|reversed|charge ?back|charged back)\b")
A_REFUND = re.compile(r"\b(?:refund|reversal|charge ?back)\b")
SEVERAL_SEATS = re.compile(
    r"\b(?:table|group|party|team) (?:of|for) (\w+)|\badmits? (\w+)|\b(\w+) (?:seats|players)\b|\b(?:couples?|pair)\b"
)
ITEMIZED = re.compile(r"(\d{1,3}) ?[x×] (.+)")  # not folded
NOTHING = re.compile(r"|no|none|n a|na|anyone|any|tb[ad]|no preference|0")
BUSINESS = re.compile(r"\b(?:sons|co|company|inc|ltd|llc|associates|friends|family|partners|club|bank|guests?)\b")
CONTACT_HEADING = re.compile(r"(?:\w+ )?(?:e ?mails?|phones?)(?: (?:address(?:es)?|numbers?))?")
NOT_QUITE = re.compile(r"\b(?:partial(?:ly)?|partly|not|non|no) ?(?:refund|cancel)|^yes\b")
NO = re.compile(r"(?:n|false|0)$|no\b(?! (?:response|reply|answer|word|rsvp))")
YES = re.compile(r"(?:y|yes|true|x)\b")
REMARK = re.compile(
    rf"{_ABSENT}|y|n|x|yes|no|true|false|maybe|ok|n a|none|tb[ad]|(?:un|not |pre)?paid(?: (?:\d+|cash|online"
    r"|by \w+))*|owes(?: \d+)*|cash|che(?:ck|que)(?: \d+)?|card|venmo|paypal|zelle|confirmed|pending"
    r"|attending|coming|going|(?:non ?)?member|guest|general(?: admission)?|vip|vegetarian|vegan|gluten free"
    r"|(?:table|seat) \d+|\d+ (?:tickets?|seats?|guests?|people)|(?:usd|eur|gbp) [\d ]+|[\d ]+(?:usd|eur|gbp)"
)
# Only ever taken for a note when a dash, comma or bracket separates it from a name.
NOTE = re.compile(
    r"(?:(?:she|he|they) )?(?:(?:is|will|may|might) )?(?:bring(?:s|ing)?|needs?|arriv(?:es|ing)|leav(?:es|ing)"
    r"|coming|running|be late|late|sit(?:s|ting)? (?:at|by|near)|wants?|allergic|owes|paying|first time)\b.*"
)
COMPANION = re.compile(r"\b(?:\d+|with|(?:guest|friend|sister|daughter|mom|mum|mother|husband|neighbou?r|cousin)s?)\b")
COURTESY = re.compile(
    r"(?:many )?(?:thanks?(?: you)?|thx|cheers|(?:best|kind|warm) (?:regards|wishes)|regards|sincerely|xoxo)"
    r"(?: (?:all|everyone|ladies|again|so much|a lot))*|see you .*|sent from my .*|let me know .*"
    r"|(?:hi|hello|hey|dear) (?:all|everyone|everybody|ladies|girls|friends|there)\b.*"
)
PLACEHOLDER = re.compile(r"n a|none|null|tb[ad]|unknown|info requested|ref|value|div 0|true|false")
TOTAL = re.compile(
    r"(?:\d+ )?(?:(?:grand |sub ?)?totals?|sum|summe|gesamt|(?:head ?)?count)"
    r"(?: (?:\d+|of|guests?|players?|people|attendees|attending|tickets?|paid|due|sold|collected|amount))*"
    r"|\d+ (?:guests|players|people|attendees|names|rows|records|tickets)(?: (?:in )?(?:total|all))?"
)
SECTION = re.compile(
    r"(?:table|team|group|page) (?:\d+(?: of \d+)?|one|two|three|four|five|six)|head table|subs|substitutes"
    r"|confirmed|attending|coming|going|maybes?|yes|(?:un)?paid"
)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
DATE = re.compile(rf"\b{_MONTH} \d|\d(?:st|nd|rd|th)? (?:of )?{_MONTH}\b|\b\d+ ?[ap]m\b")
TITLE = re.compile(
    r"\b(?:bun[ck]o|(?:guest|player|attendee|door|the|our|my) ?list|list of|roster|sign ?ups?|rsvps?"
    r"|fundraiser|(?:ladies|game|girls) night|party|report|export(?:ed)?|generated|printed|updated"
    r"|attendees|guests|players|whos coming|annual|tournament|luncheon|(?:spring|fall|winter|charity) gala"
    rf"|20\d\d)\b|^list$|{DATE.pattern}"
)

SUFFIXES = _set("jr sr ii iii iv phd md rn dds dvm cpa esq ret")
PARTICLES = _set("de del della da dos du la le van von der den ter st mc mac al el bin")
# Only ever a tie-breaker, as between "Peña, Ann" and "Ann, Bo". It leaves out names that are often surnames.
GIVEN_NAMES = _set("""
    al alice amanda amy ana andrea angela ann anna anne annie barb barbara becky ben beth betty beverly bill
    bo bob bonnie brenda brian carl carla carlos carmen carol carolyn catherine cathy charlotte cheryl chris
    christine cindy claire connie cy cynthia dan dana dave david dawn deb debbie deborah debra denise di diana
    diane don donna doris dorothy dot ed edna elaine elena elizabeth ellen emily emma eric eva eve evelyn fay
    flo fran frances fred gail gary gina gloria greg gus hal hannah heather helen ida irene jack jackie jan
    jane janet janice jeff jen jennifer jenny jessica jill jim jo joan joanne joe john jose josh juan judith
    judy julia julie karen kate katherine kathleen kathy katie ken kevin kimberly larry laura linda lisa liz
    lois lori lucy luis margaret maria marie marilyn mark martha mary matt meg megan melissa michael michelle
    mike nancy nicole nora norma olivia pam pamela pat patricia patty paula peg peggy pete phyllis rachel
    rebecca richard rita robert ron rosa ruth sally sam sandra sandy sara sarah sharon sheila shirley sophie
    stephanie steve sue susan tammy teresa theresa tim tina tom tony vicki virginia wendy william zoe
""")
