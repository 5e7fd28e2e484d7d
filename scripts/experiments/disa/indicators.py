"""Cue phrases that mark an argument's parts. The lists are model-written for this project."""

import re

# Stab and Gurevych's four kinds of indicator and their first person, then two further kinds.
_PHRASES = {
    "en": {
        "forward": "therefore|thus|hence|consequently|as a result|so|accordingly|that is why"
        "|it follows|for this reason|clearly|this shows|this means",
        "backward": "because|since|due to|in addition|additionally|furthermore|moreover|besides"
        "|in fact|the reason|what is more|also|indeed",
        "thesis": "in my opinion|in my view|point of view|my perspective|i believe|i think|i agree"
        "|i disagree|i feel|i prefer|convinced|personally|as far as i|to me",
        "rebuttal": "however|although|though|but|admittedly|nevertheless|nonetheless|whereas"
        "|on the other hand|on the contrary|in contrast|despite|while|yet",
        "first person": "i|me|my|mine|myself",
        "example": "for example|for instance|such as|to illustrate|according to|take",
        "order": "first|firstly|second|secondly|third|thirdly|to begin with|finally|lastly|last",
        "summary": "in conclusion|to conclude|to sum up|in summary|all in all|in short|overall",
    },
    "zh": {
        "forward": "所以|因此|因而|于是|可见|由此|从而|故而|这说明|这告诉",
        "backward": "因为|由于|正因|之所以|而且|并且|此外|况且|事实上",
        "thesis": "我认为|我觉得|我想|我相信|在我看来|依我|我要说|应该|应当|必须|只有|唯有",
        "rebuttal": "但是|然而|可是|不过|虽然|尽管|相反|反之|诚然|却",
        "first person": "我",
        "example": "例如|比如|譬如|正如|曾经|曾说|说过|据说|当年|为例|有一",
        "order": "首先|其次|再次|再者|第一|第二|第三|最后",
        "summary": "总之|总而言之|综上|总的来说|让我们|朋友们|同学们",
    },
}
# Chinese has no spaces for a word boundary to rest on.
INDICATORS = {
    lang: {
        kind: re.compile(rf"\b(?:{phrases})\b" if lang == "en" else phrases, re.IGNORECASE)
        for kind, phrases in kinds.items()
    }
    for lang, kinds in _PHRASES.items()
}
