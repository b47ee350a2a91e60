"""General English and the stock words of research prose. Nothing here belongs to one field."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[str]:
    return frozenset(map(str.strip, text.split(",")))


def inflect(verbs: str) -> frozenset[str]:
    forms = set()
    for verb in verbs.split():
        if verb.endswith("y") and verb[-2] not in "aeiou":
            forms |= {verb, verb[:-1] + "ies", verb[:-1] + "ied", verb + "ing"}
        else:
            root = verb.removesuffix("e")
            forms |= {verb, verb + ("es" if verb.endswith(("s", "sh", "ch")) else "s"), root + "ed", root + "ing"}
    return frozenset(forms)


PREPOSITIONS = _words("""
    about above across after against along alongside amid among around as at before behind below beside besides between
    beyond by despite during for from in including inside into like of off on onto over per than through throughout to
    toward towards under unlike until upon using versus via with within without""")
CONJUNCTIONS = _words("""
    and or but nor yet so because although though while whereas whether if unless since when where whereby wherein which
    that who whom whose what why how thereby thus hence therefore however moreover furthermore""")
AUXILIARIES = _words("""
    am is are was were be been being has have had having do does did can cannot could may might must shall should will
    would""")
DETERMINERS = _words("""
    a an the this these those such some any each every all both either neither no another other others several many much
    more most few fewer less least our their its his her your my one two three four five six seven eight nine ten""")
FUNCTION_WORDS = (
    PREPOSITIONS
    | CONJUNCTIONS
    | AUXILIARIES
    | DETERMINERS
    | _words("""
    i we you he she it they them us itself themselves ourselves not only also even just still already often always never
    here there then now very too well rather quite further first second third up out down own same due given etc et al
    eg ie e g s t vs instead outside together whole ones""")
)

REPORTING_VERBS = inflect("""
    achieve address adopt aim allow analyse analyze apply argue assess attain call capture compare comprise conduct
    confirm consider consist construct contain create demonstrate describe develop devise discuss employ enable enhance
    ensure establish evaluate examine exhibit exist explore extend facilitate fail focus follow highlight identify
    illustrate improve include incorporate increase indicate integrate introduce investigate involve lack leverage
    maintain mitigate need observe obtain offer outperform overcome perform present produce propose provide reach reduce
    release rely remain report require reveal seek serve show struggle suffer suggest surpass tackle underscore use
    utilise utilize validate verify yield""") | _words("""
    back based become becomes fall falls held hold holds
    build builds built find finds found lead leads led make makes made making shown take takes""")

# What every abstract says about itself, whatever its subject.
STOCK_WORDS = REPORTING_VERBS | _words("""
    ability able additional additionally advance advanced advancement advancements advances approach approaches
    art article available baseline baselines best better capabilities capability capable case cases challenge challenges
    challenging com common commonly comparable competitive comprehensive consistent consistently contribution
    contributions critical crucial current currently different diverse effective effectively effectiveness empirical
    empirically especially essential experiment experimental experiments extensive extensively finally findings
    framework frameworks future gains gap github good great high higher highly http https importance important
    improvement improvements increasingly insights io issue issues key largely limitation limitations limited main major
    method methodology methods multiple namely new notable notably novel overall paper papers paradigm poor particular
    particularly performance potential powerful previous previously primarily prior problem problems promising
    publicly range recent recently related remarkable research respectively result resulting results scenarios setting
    settings significant significantly simple solution solutions sota specific specifically state-of-the-art strategies
    strategy strong studies study substantial substantially success successfully superior task tasks technique
    techniques traditional typically usually variety various way ways wide widely work works""")

# Stock words that some field uses in a term, as in "problem gambling", "back pain" or "critical care".
STOCK_MODIFIERS = _words("""
    art back case critical fall gap high higher lead major multiple performance problem range research solution task
    traditional work""")

# Nouns that all fields use, and that name no subject unless another word says which kind is meant.
GENERAL_NOUNS = _words("""
    accuracy action activity amount analysis application area aspect assessment association attribute author average
    behavior benchmark benefit category change characteristic class commentary comparison component composition
    concept condition content context control cost criterion data dataset day degree density design development
    difference dimension distribution domain dynamics effect efficiency element environment error estimate
    evaluation event evidence example experience factor feature field form frequency function goal group impact
    index individual influence information input instance interaction item knowledge label layer length level
    literature location mean measure measurement mechanism metric model modeling month number object objective
    outcome output parameter part participant pattern people perspective phase point practice prediction procedure
    process property quality question rate region relation relationship representation resource response review role
    sample scale score sequence set signal site size source space stage state step structure subject support survey
    system target term test theory time tool topic type understanding unit user value variable variation view week
    year""")

# Where a review looked for its papers, how it did, and how figures are reported. None says what a paper is about.
DATABASES = _words("""
    cinahl cochrane ebsco ebscohost embase medline ovid prisma proquest prospero psycinfo pubmed scholar scopus""")
REPORTING_PHRASES = _phrases("""
    web of science, grey literature, gray literature, electronic database, literature search, search term, risk of bias,
    inclusion criteria, eligibility criteria, reference list, data extraction, confidence interval, odds ratio,
    hazard ratio, relative risk, risk factor, effect size, sample size, standard deviation, years old, control group,
    primary outcome, upper bound, lower bound, ground truth, real world, order of magnitude""")

STOP_WORDS = FUNCTION_WORDS | STOCK_WORDS
