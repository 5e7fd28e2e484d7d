title: "Discourse units and essay elements"
description: "Every dataset, training run, experiment and package. See docs/training.md."

# Overrides need the folder: spacy project run train . --vars.corpora /data/corpora
vars:
  corpora: "assets/corpora"
  seed: 0
  gpu_id: -1
  version: "0.1.0"
  encoder: "FacebookAI/xlm-roberta-base"
  encoder_en: "FacebookAI/roberta-base"
  encoder_zh: "google-bert/bert-base-chinese"
  # `distil` and `train-student`: for which language, from which pipeline, on what raw text.
  lang: "ar"
  teacher: "training/ar_transformer/model-best"
  raw_text: "${vars.corpora}/arabic-text/prose"
  # Further options of scripts/distil.py. docs/results.md gives those of the bundled model.
  distil_options: ""
  # The pipeline that `bundle` copies into the package.
  to_bundle: "training/${vars.lang}/final"
  # Further options of scripts/reproduce_disa.py, such as "--vectors FILE" or "--lang en".
  disa_options: ""
  disrpt: "https://raw.githubusercontent.com/disrpt/sharedtask2025/30efe3716d6ff31ef583ab0103caccffba78286c/data"

directories: ["assets", "corpus", "training", "packages"]

workflows:
  train: [convert, train-ar, train-en, train-zh, evaluate]
  transformer: [convert, train-transformer, evaluate-transformer, package-transformer]
  essay-transformers: [convert, train-transformer-en, train-transformer-zh, evaluate-essay-transformers, package-essay-transformers]
  student: [distil, train-student]
  arabic-student: [convert, train-ar, train-transformer, distil-hard, train-student]
  arabic-evidence: [convert-evidence, measure-arabic, arabic-experiments, disrpt, annodis-transformer]

commands:
  - name: convert
    help: "Convert the three main corpora. The starter corpus stands in for an absent one."
    script:
      - "python -m scripts.data.prepare main '${vars.corpora}' corpus"
    # The corpora may have arrived since the last run.
    no_skip: true

  - name: train-ar
    help: "Train the compact Arabic segmenter."
    script:
      - "python -m scripts.train.train_compact ar corpus/ar training/ar --raw-text '${vars.raw_text}' --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["corpus/ar/train.spacy", "corpus/ar/dev.spacy", "configs/edus.cfg"]
    outputs: ["training/ar/final"]

  - name: train-en
    help: "Train the compact English essay model."
    script:
      - "python -m scripts.train.train_compact en corpus/en training/en --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["corpus/en/train.spacy", "corpus/en/dev.spacy", "configs/elements.cfg"]
    outputs: ["training/en/final"]

  - name: train-zh
    help: "Train the compact Chinese essay model."
    script:
      - "python -m scripts.train.train_compact zh corpus/zh training/zh --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["corpus/zh/train.spacy", "corpus/zh/dev.spacy", "configs/elements.cfg"]
    outputs: ["training/zh/final"]

  - name: evaluate
    help: "Score the three compact pipelines on test."
    script:
      - "python -m spacy discourse evaluate training/ar/final corpus/ar/test.spacy -o training/scores/ar.json"
      - "python -m spacy discourse evaluate training/en/final corpus/en/test.spacy -o training/scores/en.json"
      - "python -m spacy discourse evaluate training/zh/final corpus/zh/test.spacy -o training/scores/zh.json --gold-sentences"
    deps: ["training/ar/final", "training/en/final", "training/zh/final"]
    no_skip: true

  - name: package
    help: "Make a wheel of each compact pipeline, in packages/. Needs `pip install build`."
    script:
      - "python -m spacy package training/ar/final packages --name edus --version ${vars.version} --build wheel --force"
      - "python -m spacy package training/en/final packages --name elements --version ${vars.version} --build wheel --force"
      - "python -m spacy package training/zh/final packages --name elements --version ${vars.version} --build wheel --force"
    deps: ["training/ar/final", "training/en/final", "training/zh/final"]
    no_skip: true

  - name: train-transformer
    help: "Train the Arabic segmenter on vars.encoder. Needs the `transformers` extra."
    script:
      - "python -m scripts.train.train_transformer ar corpus/ar training/ar_transformer --encoder ${vars.encoder} --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["corpus/ar/train.spacy", "corpus/ar/dev.spacy", "configs/edus_transformer.cfg"]
    outputs: ["training/ar_transformer/final"]

  - name: evaluate-transformer
    help: "Score the Arabic transformer pipeline on test."
    script:
      - "python -m spacy discourse evaluate training/ar_transformer/final corpus/ar/test.spacy -o training/scores/ar_transformer.json"
    deps: ["training/ar_transformer/final"]
    no_skip: true

  - name: package-transformer
    help: "Make a wheel of the Arabic transformer pipeline."
    script:
      - "python -m spacy package training/ar_transformer/final packages --name edus_trf --version ${vars.version} --build wheel --force"
    deps: ["training/ar_transformer/final"]
    no_skip: true

  - name: train-transformer-en
    help: "Train the English essay model on vars.encoder_en. Needs the `transformers` extra."
    script:
      - "python -m scripts.train.train_transformer en corpus/en training/en_transformer --encoder ${vars.encoder_en} --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["corpus/en/train.spacy", "corpus/en/dev.spacy", "configs/elements_transformer.cfg"]
    outputs: ["training/en_transformer/final"]

  - name: train-transformer-zh
    help: "Train the Chinese essay model on vars.encoder_zh. Needs the `transformers` extra."
    script:
      - "python -m scripts.train.train_transformer zh corpus/zh training/zh_transformer --encoder ${vars.encoder_zh} --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["corpus/zh/train.spacy", "corpus/zh/dev.spacy", "configs/elements_transformer.cfg"]
    outputs: ["training/zh_transformer/final"]

  - name: evaluate-essay-transformers
    help: "Score both essay transformers on test, in bfloat16 where the processor has it."
    script:
      - "python -m spacy discourse evaluate training/en_transformer/model-best corpus/en/test.spacy -o training/scores/en_transformer.json"
      - "python -m spacy discourse evaluate training/zh_transformer/model-best corpus/zh/test.spacy -o training/scores/zh_transformer.json --gold-sentences"
    no_skip: true

  - name: package-essay-transformers
    help: "Make a wheel of each essay transformer."
    script:
      - "python -m spacy package training/en_transformer/final packages --name elements_trf --version ${vars.version} --build wheel --force"
      - "python -m spacy package training/zh_transformer/final packages --name elements_trf --version ${vars.version} --build wheel --force"
    no_skip: true

  - name: distil
    help: "Have vars.teacher label vars.raw_text. A stopped run resumes where it was."
    script:
      - "python -m scripts.train.distil '${vars.teacher}' corpus/${vars.lang} '${vars.raw_text}' ${vars.distil_options}"
    no_skip: true

  - name: distil-hard
    help: "For Arabic: as `distil`, but on the sentences that the compact segmenter finds hardest."
    script:
      - "python -m scripts.train.choose_hard training/ar/final corpus/ar/hard '${vars.raw_text}' --scan 700000 --keep 160000"
      - "python -m scripts.train.distil '${vars.teacher}' corpus/ar corpus/ar/hard ${vars.distil_options}"
    no_skip: true

  - name: train-student
    help: "Train a compact pipeline on the teacher's probabilities, then on the labelled corpus."
    script:
      - "python -m scripts.train.train_student ${vars.lang} corpus/${vars.lang} training/${vars.lang}_student --raw-text '${vars.raw_text}' --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    deps: ["corpus/${vars.lang}/silver", "corpus/${vars.lang}/train.spacy"]
    outputs: ["training/${vars.lang}_student/final"]

  - name: bundle
    help: "Copy the weights of vars.to_bundle into the package. Update their card by hand."
    script:
      - "python -m scripts.train.bundle '${vars.to_bundle}'"
    no_skip: true

  - name: evaluate-bundled
    help: "Score the package's own weights on test."
    script:
      - "python -m spacy discourse evaluate ar corpus/ar/test.spacy -o training/scores/bundled_ar.json"
      - "python -m spacy discourse evaluate en corpus/en/test.spacy -o training/scores/bundled_en.json"
      - "python -m spacy discourse evaluate zh corpus/zh/test.spacy -o training/scores/bundled_zh.json --gold-sentences"
      - "python -m spacy discourse evaluate zh corpus/zh/test.spacy -o training/scores/bundled_zh_raw.json"
    no_skip: true

  - name: measure-essays
    help: "The bundled essay models under other layouts, and without line breaks."
    script:
      - "python -m scripts.experiments.essays.layouts en corpus/en/test.spacy training/scores/layouts_en.json"
      - "python -m scripts.experiments.essays.layouts zh corpus/zh/test.spacy training/scores/layouts_zh.json"
    no_skip: true

  - name: new-topics
    help: "Train the English model without a third of the topics, and score it on them. Needs the `reproduce` extra."
    script:
      - "python -m scripts.experiments.essays.topics corpus/en training/topics --seed ${vars.seed} --gpu-id ${vars.gpu_id}"
    no_skip: true

  - name: disa-english
    help: "The default and the transformer essay model on the DiSA article's English essays, with three seeds. Resumes."
    script:
      - "python -m scripts.data.prepare disa-english '${vars.corpora}' corpus"
      - "python -m scripts.experiments.essays.disa_english compact corpus/disa_en training/disa_en --gpu-id ${vars.gpu_id}"
      - "python -m scripts.experiments.essays.disa_english transformer corpus/disa_en training/disa_en --gpu-id ${vars.gpu_id}"
    no_skip: true

  - name: convert-evidence
    help: "Convert DISRPT and the treebanks. Run `spacy project assets --extra` first."
    script:
      - "python -m scripts.data.prepare disrpt '${vars.corpora}' corpus"
      - "python -m scripts.data.prepare treebanks '${vars.corpora}' corpus"
    no_skip: true

  - name: measure-arabic
    help: "The bundled Arabic pipeline on other spellings, at other thresholds, on PUD and on BAREC."
    script:
      - "python -m scripts.experiments.edus.spellings ar corpus/ar/test.spacy training/scores/spellings.json"
      - "python -m scripts.experiments.edus.thresholds ar corpus/ar/dev.spacy training/scores/thresholds.json"
      - "python -m spacy discourse evaluate ar corpus/pud/test.spacy -o training/scores/pud.json"
      - "python -m scripts.experiments.edus.sentence_ends ar corpus/ar/unseen.jsonl training/scores/barec.json"
    no_skip: true

  - name: arabic-experiments
    help: "The ruler, and what morphology, PADT and splicing add to the small network. Resumes."
    script:
      - "python -m scripts.experiments.edus.variants arabic corpus training/experiments --seed ${vars.seed}"
    no_skip: true

  - name: disrpt
    help: "The compact segmenter on French, Persian and Chinese. Resumes."
    script:
      - "python -m scripts.experiments.edus.variants disrpt corpus training/experiments --seed ${vars.seed}"
    no_skip: true

  - name: annodis-transformer
    help: "The transformer segmenter on French ANNODIS."
    script:
      - "python -m scripts.experiments.edus.variants annodis-transformer corpus training/experiments --seed ${vars.seed}"
    no_skip: true

  - name: reproduce-disa
    help: "Every table of Song et al., into docs/experiments/reproduce-disa.md. Resumes. Needs the `reproduce` and `transformers` extras."
    script:
      - "python -m scripts.experiments.disa.reproduce '${vars.corpora}/disa' ${vars.disa_options}"
    no_skip: true

  - name: reproduce-keskes
    help: "Every table of Keskes et al., into docs/experiments/reproduce-keskes.md. Resumes. Needs the `reproduce` extra."
    script:
      - "python -m scripts.experiments.keskes.reproduce corpus '${vars.corpora}/arabic-treebanks/ar_padt-ud-train.conllu'"
    no_skip: true

  - name: reproduce-keskes-segmenters
    help: "Only that page's rows for the ruler, the bundled model and the transformer."
    script:
      - "python -m scripts.experiments.keskes.reproduce corpus '${vars.corpora}/arabic-treebanks/ar_padt-ud-train.conllu' --only-segmenters"
    no_skip: true

  - name: benchmark
    help: "Speed beside spaCy's components, long texts and two processes, into docs/speed.md. Needs two idle cores."
    script:
      - "python -m scripts.experiments.speed.benchmark baselines corpus --seed ${vars.seed}"
      - "python -m scripts.experiments.speed.benchmark speed corpus"
    no_skip: true

  - name: benchmark-memory
    help: "That page's memory over 100,000 essays."
    script:
      - "python -m scripts.experiments.speed.benchmark memory corpus"
    no_skip: true

  - name: benchmark-precision
    help: "That page's Arabic transformer in 32, 16 and 8 bits."
    script:
      - "python -m scripts.experiments.speed.benchmark precision corpus"
    no_skip: true

# `spacy project assets` fetches these, and --extra those of the experiments too.
assets:
  - dest: "${vars.corpora}/arabic-text/barec/dev.csv"
    url: "https://raw.githubusercontent.com/POG42069/BAREC_SENT_STRICT_TASK/dcab9cc6365db41b0b81d5462e730c4c6c55a5d3/data/barec-corpus-v1/dev.csv"
    checksum: "9436f48bcc6b14560fd8c136f373198a"
    description: "BAREC (Elmadani, Habash and Taha-Thomure 2025), CC BY-SA 4.0"
  - dest: "${vars.corpora}/arabic-text/barec/test.csv"
    url: "https://raw.githubusercontent.com/POG42069/BAREC_SENT_STRICT_TASK/dcab9cc6365db41b0b81d5462e730c4c6c55a5d3/data/barec-corpus-v1/test.csv"
    checksum: "d371e60324d39199c4de2892dcdb4e67"
  - dest: "${vars.corpora}/arabic-text/wikinews-max/WikiNewsMax.tsv"
    url: "https://raw.githubusercontent.com/CAMeL-Lab/wild_diacritics/0d2f3fc100b639e6178c00dbc87ee285e9fb4716/data/WikiNewsMax.tsv"
    checksum: "917d9fa43e71a4ea73fb9cecd6d1e68d"
    description: "WikiNewsMax (Elgamal et al. 2024), CC BY-SA 4.0"
  - dest: "${vars.corpora}/disa/Ch_train.json"
    url: "https://raw.githubusercontent.com/cnunlp/Discourse-Self-Attention-For-Discourse-Element-Identification/a10816acf0dfae622cdecd5fa201420e88c7c1b0/data/Ch_train.json"
    description: "Chinese essays (Song et al. 2020), no stated licence. The bundled weights come from a rebuilt copy, so there is no checksum"
  - dest: "${vars.corpora}/disa/Ch_test.json"
    url: "https://raw.githubusercontent.com/cnunlp/Discourse-Self-Attention-For-Discourse-Element-Identification/a10816acf0dfae622cdecd5fa201420e88c7c1b0/data/Ch_test.json"
    checksum: "12851064ad9d536e92ef7b7e587e8596"
  - dest: "${vars.corpora}/disa/En_train.json"
    url: "https://raw.githubusercontent.com/cnunlp/Discourse-Self-Attention-For-Discourse-Element-Identification/a10816acf0dfae622cdecd5fa201420e88c7c1b0/data/En_train.json"
    checksum: "86dc21f2034faa9ebbb2c6b0e7905709"
    extra: true
    description: "English essays (Stab and Gurevych 2017, as cut by Song et al. 2020), for research only"
  - dest: "${vars.corpora}/disa/En_test.json"
    url: "https://raw.githubusercontent.com/cnunlp/Discourse-Self-Attention-For-Discourse-Element-Identification/a10816acf0dfae622cdecd5fa201420e88c7c1b0/data/En_test.json"
    checksum: "3498fa22e8532f105c832733fe52da59"
    extra: true
  - dest: "${vars.corpora}/persuade/train.csv"
    description: "PERSUADE (Crossley et al. 2024), CC BY-NC-SA 4.0. Log in to Kaggle, download the competition feedback-prize-effectiveness, and unpack train.csv and train/ here"
  - dest: "${vars.corpora}/arabic-treebanks/ar_pud-ud-test.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PUD/be733f45d21f42d506c62930f806ed2182a5ee3d/ar_pud-ud-test.conllu"
    checksum: "8d500e8dce666681a717f862d46158da"
    extra: true
    description: "UD Arabic-PUD, CC BY-SA 3.0"
  - dest: "${vars.corpora}/arabic-treebanks/ar_padt-ud-train.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PADT/r2.15/ar_padt-ud-train.conllu"
    extra: true
    description: "UD Arabic-PADT, CC BY-NC-SA 3.0"
  - dest: "${vars.corpora}/disrpt/fra.sdrt.annodis/fra.sdrt.annodis_train.tok"
    url: "${vars.disrpt}/fra.sdrt.annodis/fra.sdrt.annodis_train.tok"
    checksum: "dece47b374ab0f760e06ecbb4214376d"
    extra: true
    description: "ANNODIS (Afantenos et al. 2012), CC BY-NC-SA 3.0"
  - dest: "${vars.corpora}/disrpt/fra.sdrt.annodis/fra.sdrt.annodis_train.rels"
    url: "${vars.disrpt}/fra.sdrt.annodis/fra.sdrt.annodis_train.rels"
    checksum: "6cc74360e7ee5f5834bd178726172c09"
    extra: true
  - dest: "${vars.corpora}/disrpt/fra.sdrt.annodis/fra.sdrt.annodis_dev.tok"
    url: "${vars.disrpt}/fra.sdrt.annodis/fra.sdrt.annodis_dev.tok"
    checksum: "ff9d587f3abe05c40c406b89283b1bbc"
    extra: true
  - dest: "${vars.corpora}/disrpt/fra.sdrt.annodis/fra.sdrt.annodis_dev.rels"
    url: "${vars.disrpt}/fra.sdrt.annodis/fra.sdrt.annodis_dev.rels"
    checksum: "4031034bbb58dd646b39ae497c018176"
    extra: true
  - dest: "${vars.corpora}/disrpt/fra.sdrt.annodis/fra.sdrt.annodis_test.tok"
    url: "${vars.disrpt}/fra.sdrt.annodis/fra.sdrt.annodis_test.tok"
    checksum: "17242cd119814861a59571507884f59e"
    extra: true
  - dest: "${vars.corpora}/disrpt/fra.sdrt.annodis/fra.sdrt.annodis_test.rels"
    url: "${vars.disrpt}/fra.sdrt.annodis/fra.sdrt.annodis_test.rels"
    checksum: "40edefe0c2726e4c7f0139907756aee9"
    extra: true
  - dest: "${vars.corpora}/disrpt/fas.rst.prstc/fas.rst.prstc_train.tok"
    url: "${vars.disrpt}/fas.rst.prstc/fas.rst.prstc_train.tok"
    checksum: "717959567d7131ba18dacad007d178e3"
    extra: true
    description: "Persian RST Corpus, CC BY-NC"
  - dest: "${vars.corpora}/disrpt/fas.rst.prstc/fas.rst.prstc_dev.tok"
    url: "${vars.disrpt}/fas.rst.prstc/fas.rst.prstc_dev.tok"
    checksum: "94f622df852bb8841b87cc6670f20417"
    extra: true
  - dest: "${vars.corpora}/disrpt/fas.rst.prstc/fas.rst.prstc_test.tok"
    url: "${vars.disrpt}/fas.rst.prstc/fas.rst.prstc_test.tok"
    checksum: "974dd2b0e295563fb7aa97205251856a"
    extra: true
  - dest: "${vars.corpora}/disrpt/zho.rst.gcdt/zho.rst.gcdt_train.tok"
    url: "${vars.disrpt}/zho.rst.gcdt/zho.rst.gcdt_train.tok"
    checksum: "d9fa36ad777c03e1eb23f15079764471"
    extra: true
    description: "GCDT, no stated licence"
  - dest: "${vars.corpora}/disrpt/zho.rst.gcdt/zho.rst.gcdt_dev.tok"
    url: "${vars.disrpt}/zho.rst.gcdt/zho.rst.gcdt_dev.tok"
    checksum: "660fff6898d60aaced58df5eba986863"
    extra: true
  - dest: "${vars.corpora}/disrpt/zho.rst.gcdt/zho.rst.gcdt_test.tok"
    url: "${vars.disrpt}/zho.rst.gcdt/zho.rst.gcdt_test.tok"
    checksum: "72409db56594ff45c1405e45f116230a"
    extra: true
