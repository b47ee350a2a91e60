import pytest

from digest.text.keys import key_words, root, verb_key, word_key
from digest.text.mentions import mentions

SAME = """
    anaemia/anemia paediatric/pediatric analyses/analysis mice/mouse tumours/tumor centres/center oedema/edema
    foetal/fetal haemoglobin/hemoglobin diarrhoea/diarrhea modelling/modeling defence/defense optimise/optimizes
    behavioural/behavioral hypotheses/hypothesis matrices/matrix larvae/larva fungi/fungus bacteria/bacterium
    women/woman teeth/tooth viruses/virus biases/bias caches/cache cases/case boxes/box classes/class gpus/gpu
    studies/study movies/movie ageing/aging exercises/exercise apis/api diseases/disease causes/cause
    criteria/criterion antibiotics/antibiotic metrics/metric clinics/clinic epidemics/epidemic mris/mri imus/imu
    emojis/emoji plateaus/plateau campuses/campus corpora/corpus
"""
SAME_VERB = """
    tuning/tune planned/plan bleaching/bleached nursing/nurses denoising/denoise controlled/control
"""
DIFFERENT = """
    rats/rate cars/care news/new plan/plane cas/case rose/ros mats/mate pins/pine hats/hate lens/len
"""


@pytest.mark.parametrize("pair", SAME.split())
def test_spellings_and_plurals_have_one_key_everywhere(pair):
    one, other = pair.split("/")
    assert word_key(one) == word_key(other)
    assert key_words(one) == key_words(other)
    assert mentions(f"On {one} today", other) == 1
    assert mentions(f"On {other} today", one) == 1


@pytest.mark.parametrize("pair", SAME_VERB.split())
def test_the_forms_of_a_verb_meet(pair):
    one, other = pair.split("/")
    assert verb_key(one) == verb_key(other)


@pytest.mark.parametrize("pair", DIFFERENT.split())
def test_different_words_never_meet(pair):
    one, other = pair.split("/")
    assert root(one) != root(other)


@pytest.mark.parametrize("pair", ["economics/economic", "politics/politic", "dynamics/dynamic", "logistics/logistic"])
def test_a_field_does_not_find_its_adjective(pair):
    field, adjective = pair.split("/")
    assert mentions(f"A {adjective} model", field) == 0
