import pytest

from spacy_discourse.layout.languages import detect_language, is_foreign


@pytest.mark.parametrize(
    "text, lang",
    [
        ("ثبت Kubernetes و Docker Compose ثم شغل PostgreSQL Server على Ubuntu", "ar"),
        ("استخدم `getServerSideProps` مع TypeScript interface", "ar"),
        ("The sign on the door said أهلا وسهلا and we went in.", "en"),
        ("我们用 Python 写程序。", "zh"),
        ("Поезд пришёл вовремя.", "und"),
        ("٢٠٢٠ ؟", "en"),
    ],
)
def test_the_language_is_that_of_the_grammar(text, lang):
    assert detect_language(text) == lang


@pytest.mark.parametrize(
    "text, lang",
    [
        ("من به مدرسه رفتم و این کتاب را خواندم.", "ar"),
        ("میں کل بازار گیا تھا اور پھل خریدے۔", "ar"),
        ("The train came late.", "ar"),
        ("Je pense que les élèves doivent lire.", "en"),
        ("Creo que los alumnos deben leer más.", "en"),
        ("Ich finde, dass die Schule zu früh beginnt.", "en"),
        ("Saya tidak setuju dengan aturan ini.", "en"),
    ],
)
def test_short_texts_in_other_languages(text, lang):
    assert is_foreign(text, lang)


@pytest.mark.parametrize(
    "text, lang",
    [
        ("شلونك؟ گلتلك باچر اروح للسوگ وياك", "ar"),
        ("ذهب الطالب إلی المدرسة وکتب الدرس فی دفتره", "ar"),
        ("skool shud start latr cuz kids r tierd", "en"),
        ("Student need phone. Phone help study. Teacher no like phone.", "en"),
        ("José García met us at the café in Los Angeles.", "en"),
        ("Driverless Cars", "en"),
    ],
)
def test_dialects_and_weak_writers_are_not_accused(text, lang):
    assert not is_foreign(text, lang)
