"""Fictional papers, and what each query must find among them, in the terminal and in the browser alike."""

from tests.support.home import DigestHome

MAPS, TUNING, SPEECH, FLOW = "Hallucination in reef maps", "Fine-tuning for divers", "Whale speech", "Flow matching"
PAPERS = [
    {
        "title": MAPS,
        "abstract": "We study automatic speech recognition (ASR) of reef maps, "
        "and the flow of water by matching buoys.",
        "authors": ["Bo He", "Łukasz Yıldız"],  # noqa: RUF001
        "id": "2601.00001",
    },
    {
        "title": TUNING,
        "abstract": "We show that he who tunes gains, says Li. A pediatric analysis of mice agrees.",
        "authors": ["An Sample"],
        "doi": "10.5555/Ab-1",
    },
    {
        "title": SPEECH,
        "abstract": "We test ASR on whales fed vitamin C. S³G finds their anemia from the heart rate, with care.",
        "authors": ["Bo Li", "Cy He"],
        "url": "https://example.org/w/1",
    },
    {
        "title": FLOW,
        "abstract": "We apply flow matching to $\\beta$-tides in R$^2$, in C++ on one GPU.",
        "authors": ["Di Li", "Bo Other"],
    },
]
QUERIES = {
    "arXiv:2601.00001v2": [MAPS],
    "https://arxiv.org/pdf/2601.00001": [MAPS],
    "https://doi.org/10.5555/ab-1": [TUNING],
    "https://example.org/w/1/": [SPEECH],
    "arxiv 2601.00001": [MAPS],
    "arXiv:2601.00001 [cs.AI]": [MAPS],
    "(2601.00001).": [MAPS],
    "https://arxiv.org/abs/2601.00001?context=cs": [MAPS],
    "[doi: 10.5555/ab-1]": [TUNING],
    "https://example.org/w/1?utm_source=mail": [SPEECH],
    "C. He": [SPEECH],
    "Li D": [FLOW],
    "[2601.00001] Hallucination in reef maps": [MAPS],
    "arXiv:2601.00001v1 [cs.AI] 16 Mar 2026": [MAPS],
    "An older title of it (arXiv:2601.00001)": [MAPS],
    "Whale speech 2612.99999": [SPEECH],
    "Fict Med 12, 3 (2026). doi:10.5555/ab-1.": [TUNING],
    "S3G": [SPEECH],
    "R2": [FLOW],
    "anaemia": [SPEECH],
    "paediatric analyses": [TUNING],
    "mouse": [TUNING],
    "rats": [],
    "cars": [],
    "β-tides in R²": [FLOW],
    "GPUs": [FLOW],
    "C++": [FLOW],
    "He": [MAPS, SPEECH],
    "An": [TUNING],
    "Li": [FLOW, SPEECH, TUNING],
    "Bo Li": [SPEECH, FLOW],
    "lukasz yildiz": [MAPS],
    "hallucinating": [MAPS],
    "finetuning": [TUNING],
    "fine-tuned diver": [TUNING],
    "automatic speech recognition": [SPEECH, MAPS],
    "flow matching": [FLOW, MAPS],
    '"flow matching"': [FLOW],
    "reef halluc": [MAPS],
    "reef hallucinati": [MAPS],
    "halluc reef": [],
    "study automatic speech recognition reef maps flow water matching whale": [],
}


def fill_for_search(root, build):
    home = DigestHome(root)
    home.add(PAPERS, build=build)
    return home
