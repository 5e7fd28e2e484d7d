title: "Discourse units and essay elements"
description: "Every dataset, training run, experiment and package. See docs/training.md."

# Overrides need the folder: spacy project run train . --vars.corpora /data/corpora
vars:
  corpora: "assets/corpora"
  seed: 0
  gpu_id: -1
  version: "0.2.0"
  encoder: "FacebookAI/xlm-roberta-base"
  encoder_en: "FacebookAI/roberta-base"
  encoder_zh: "google-bert/bert-base-chinese"
  # The workflow `student`: for which language, from which pipeline, on what raw text.
  lang: "ar"
  teacher: "${vars.lang}-trf"
  raw_text: "corpus/${vars.lang}/raw.jsonl"
  # Further options of scripts/train/distil.py, such as "--shards 2".
  distil_options: ""
  # `bundle` copies this pipeline into the package, as the bundled pipeline vars.lang.
  to_bundle: "training/${vars.lang}/final"
  # `average` calibrates on this.
  dev: "corpus/${vars.lang}/dev.spacy"
  # For `benchmark` and `benchmark-precision`, such as "--only en" after new weights.
  benchmark_options: ""
  # Further options of scripts/experiments/disa/reproduce.py, such as "--lang en".
  disa_options: ""
  disrpt: "https://raw.githubusercontent.com/disrpt/sharedtask2025/30efe3716d6ff31ef583ab0103caccffba78286c/data"

directories: ["assets", "corpus", "training", "packages"]

workflows:
  train: [convert, train-ar, train-en, train-zh, evaluate]
  transformer: [convert, train-transformer, evaluate-transformer, package-transformer]
  essay-transformers: [convert, train-transformer-en, train-transformer-zh, evaluate-essay-transformers, package-essay-transformers]
  arabic-student: [convert, distil-ar, train-ar]
  essay-students: [distil-essays, train-en, train-zh]
  english-edus: [convert-gum, train-transformer-en-edus, distil-en-edus, train-en-edus]
  student: [distil, train-student]
  results: [convert-evidence, evaluate-bundled, measure-arabic, measure-treebank, measure-english-edus, measure-essays, results-page]
  arabic-evidence: [convert-evidence, arabic-experiments, disrpt, annodis-transformer]

commands:
  - name: convert
    help: "Convert the three main corpora. The starter corpus stands in for an absent one."
    script:
      - python -m scripts.data.prepare_edus arabic "${vars.corpora}" corpus
      - python -m scripts.data.prepare_essays main "${vars.corpora}" corpus
    no_skip: true

  - name: convert-gum
    help: "Convert GUM and the raw English text."
    script:
      - python -m scripts.data.prepare_edus english "${vars.corpora}" corpus
    no_skip: true

  - name: train-ar
    help: "Train the compact Arabic segmenter, also on what `distil-ar` has labelled."
    script:
      - python -m scripts.train.pretrain_words configs/bundled/edus_ar.cfg training/edus_ar_words
      - python -m scripts.train.recipe configs/bundled/edus_ar.cfg training/ar system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
    deps: [corpus/ar, configs/bundled/edus_ar.cfg, scripts/train/pretrain_words.py]
    outputs: [training/ar/final]

  - name: train-en
    help: "Train the compact English essay model, also on what `distil-essays` has labelled."
    script:
      - python -m scripts.train.recipe configs/bundled/elements_en.cfg training/en system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
      - python -m scripts.train.fit_screens en corpus/en training/en/final --texts "${vars.corpora}/english-text"
    deps: [corpus/en, configs/bundled/elements_en.cfg, scripts/train/fit_screens.py]
    outputs: [training/en/final]

  - name: train-zh
    help: "Train the compact Chinese essay model, also on what `distil-essays` has labelled."
    script:
      - python -m scripts.train.recipe configs/bundled/elements_zh.cfg training/zh system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
      - python -m scripts.train.fit_screens zh corpus/zh training/zh/final --texts "${vars.corpora}/english-text"
    deps: [corpus/zh, configs/bundled/elements_zh.cfg, scripts/train/fit_screens.py]
    outputs: [training/zh/final]

  - name: train-en-edus
    help: "Train the compact English segmenter, also on what `distil-en-edus` has labelled."
    script:
      - python -m scripts.train.pretrain_words configs/bundled/edus_en.cfg training/edus_en_words --encoder "${vars.encoder_en}" --epochs 12
      - python -m scripts.train.recipe configs/bundled/edus_en.cfg training/en-edus system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
    deps: [corpus/en_edus, configs/bundled/edus_en.cfg, scripts/train/pretrain_words.py]
    outputs: [training/en-edus/final]

  - name: evaluate
    help: "Score the three compact pipelines of `train` on test."
    script:
      - python -m spacy discourse evaluate training/ar/final corpus/ar/test.spacy -o training/scores/ar.json
      - python -m spacy discourse evaluate training/en/final corpus/en/test.spacy -o training/scores/en.json
      - python -m spacy discourse evaluate training/zh/final corpus/zh/test.spacy -o training/scores/zh.json --gold-sentences
    deps: [training/ar/final, training/en/final, training/zh/final]
    no_skip: true

  - name: package
    help: "Make a wheel of each, in packages/. Needs `pip install build`."
    script:
      - python -m spacy package training/ar/final packages --name edus --version ${vars.version} --build wheel --force
      - python -m spacy package training/en/final packages --name elements --version ${vars.version} --build wheel --force
      - python -m spacy package training/zh/final packages --name elements --version ${vars.version} --build wheel --force
    deps: [training/ar/final, training/en/final, training/zh/final]
    no_skip: true

  - name: train-transformer
    help: "Train the Arabic adapter on vars.encoder. Resumes. Needs the `transformers` extra."
    script:
      - python -m scripts.train.recipe configs/bundled/edus_ar_trf.cfg training/ar_transformer "vars.encoder=${vars.encoder}" system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
    deps: [corpus/ar/train.spacy, corpus/ar/selection.spacy, configs/bundled/edus_ar_trf.cfg]
    outputs: [training/ar_transformer/final]

  - name: train-transformer-en-edus
    help: "Train the English EDU adapter on vars.encoder_en. Resumes. Needs the `transformers` extra."
    script:
      - python -m scripts.train.recipe configs/bundled/edus_en_trf.cfg training/en-edus_transformer "vars.encoder=${vars.encoder_en}" system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
    deps: [corpus/en_edus/train.spacy, corpus/en_edus/dev.spacy, configs/bundled/edus_en_trf.cfg]
    outputs: [training/en-edus_transformer/final]

  - name: train-transformer-en
    help: "Train the English essay adapter on vars.encoder_en. Resumes. Needs the `transformers` extra."
    script:
      - python -m scripts.train.recipe configs/bundled/elements_en_trf.cfg training/en_transformer "vars.encoder=${vars.encoder_en}" system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
      - python -m scripts.train.fit_screens en corpus/en training/en_transformer/final --texts "${vars.corpora}/english-text"
    deps: [corpus/en/train.spacy, corpus/en/dev.spacy, configs/bundled/elements_en_trf.cfg, scripts/train/fit_screens.py]
    outputs: [training/en_transformer/final]

  - name: train-transformer-zh
    help: "Train the Chinese essay adapter on vars.encoder_zh. Resumes. Needs the `transformers` extra."
    script:
      - python -m scripts.train.recipe configs/bundled/elements_zh_trf.cfg training/zh_transformer "vars.encoder=${vars.encoder_zh}" system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
      - python -m scripts.train.fit_screens zh corpus/zh training/zh_transformer/final --texts "${vars.corpora}/english-text"
    deps: [corpus/zh/train.spacy, corpus/zh/dev.spacy, configs/bundled/elements_zh_trf.cfg, scripts/train/fit_screens.py]
    outputs: [training/zh_transformer/final]

  - name: evaluate-transformer
    help: "Score that Arabic adapter on test."
    script:
      - python -m spacy discourse evaluate training/ar_transformer/final corpus/ar/test.spacy -o training/scores/ar_transformer.json --gpu-id ${vars.gpu_id}
    deps: [training/ar_transformer/final]
    no_skip: true

  - name: evaluate-essay-transformers
    help: "Score those essay adapters on test."
    script:
      - python -m spacy discourse evaluate training/en_transformer/final corpus/en/test.spacy -o training/scores/en_transformer.json --gpu-id ${vars.gpu_id}
      - python -m spacy discourse evaluate training/zh_transformer/final corpus/zh/test.spacy -o training/scores/zh_transformer.json --gold-sentences --gpu-id ${vars.gpu_id}
    no_skip: true

  - name: package-transformer
    help: "Make a wheel of the Arabic adapter with its encoder."
    script:
      - python -m spacy package training/ar_transformer/final packages --name edus_trf --version ${vars.version} --build wheel --force
    deps: [training/ar_transformer/final]
    no_skip: true

  - name: package-essay-transformers
    help: "Make a wheel of each essay adapter with its encoder."
    script:
      - python -m spacy package training/en_transformer/final packages --name elements_trf --version ${vars.version} --build wheel --force
      - python -m spacy package training/zh_transformer/final packages --name elements_trf --version ${vars.version} --build wheel --force
    no_skip: true

  - name: distil-ar
    help: "Have the bundled Arabic adapter label the raw text. Resumes."
    script:
      - python -m scripts.train.distil ar-trf corpus/ar/silver corpus/ar/raw.jsonl --gpu-id ${vars.gpu_id} ${vars.distil_options}
    no_skip: true

  - name: distil-en-edus
    help: "Have the bundled English EDU adapter label the raw text. Resumes."
    script:
      - python -m scripts.train.distil en-edus-trf corpus/en_edus/silver corpus/en_edus/raw.jsonl --gpu-id ${vars.gpu_id} ${vars.distil_options}
    no_skip: true

  - name: distil-essays
    help: "Have the bundled essay adapters label the training essays. Resumes."
    script:
      - python -m scripts.train.distil en-trf corpus/en/silver corpus/en/train.spacy corpus/en/written.spacy --gpu-id ${vars.gpu_id} ${vars.distil_options}
      - python -m scripts.train.distil zh-trf corpus/zh/silver corpus/zh/written.spacy corpus/zh/train.spacy --gold-sentences --gpu-id ${vars.gpu_id} ${vars.distil_options}
    no_skip: true

  - name: distil
    help: "Have vars.teacher label vars.raw_text, less what overlaps dev or test. Resumes."
    script:
      - python -m scripts.train.distil "${vars.teacher}" corpus/${vars.lang}/silver "${vars.raw_text}" --corpus corpus/${vars.lang} --gpu-id ${vars.gpu_id} ${vars.distil_options}
    no_skip: true

  - name: train-student
    help: "Train the compact pipeline of vars.lang on that, into training/LANG_student."
    script:
      - python -m scripts.train.recipe ${vars.lang} training/${vars.lang}_student system.seed=${vars.seed} --gpu-id ${vars.gpu_id}
    deps: ["corpus/${vars.lang}", "corpus/${vars.lang}/silver", configs/bundled]
    outputs: ["training/${vars.lang}_student/final"]

  - name: average
    help: "Average vars.to_bundle with the bundled vars.lang that it continued from, into training/mean."
    script:
      - python -m scripts.train.average "${vars.to_bundle}" ${vars.lang} "${vars.dev}" training/mean
    no_skip: true

  - name: bundle
    help: "Copy the weights of vars.to_bundle into the package. Then update their card."
    script:
      - python -m scripts.train.bundle "${vars.to_bundle}" ${vars.lang}
    no_skip: true

  - name: evaluate-bundled
    help: "Score the package's own weights on test, into results/scores/."
    script:
      - python -m spacy discourse evaluate ar corpus/ar/test.spacy -o results/scores/ar.json
      - python -m spacy discourse evaluate ar-trf corpus/ar/test.spacy -o results/scores/ar-trf.json
      - python -m spacy discourse evaluate en-edus corpus/en_edus/test.spacy -o results/scores/en-edus.json
      - python -m spacy discourse evaluate en-edus-trf corpus/en_edus/test.spacy -o results/scores/en-edus-trf.json
      - python -m spacy discourse evaluate en corpus/en/test.spacy -o results/scores/en.json
      - python -m spacy discourse evaluate zh corpus/zh/test.spacy -o results/scores/zh.json --gold-sentences
      - python -m spacy discourse evaluate zh corpus/zh/test.spacy -o results/scores/zh-raw.json
      - python -m spacy discourse evaluate en-trf corpus/en/test.spacy -o results/scores/en-trf.json
      - python -m spacy discourse evaluate zh-trf corpus/zh/test.spacy -o results/scores/zh-trf.json --gold-sentences
      - python -m spacy discourse evaluate zh-trf corpus/zh/test.spacy -o results/scores/zh-trf-raw.json
    no_skip: true

  - name: measure-arabic
    help: "The Arabic pipelines on everyday text and sentences, and the compact one on other spellings and at other thresholds. Needs the `reproduce` extra."
    script:
      - python -m scripts.experiments.edus.genres corpus/ar/test.spacy results/edus/arabic.json ar ar-trf ar-rule
      - python -m scripts.experiments.edus.genres corpus/ar/everyday/test results/edus/everyday.json ar ar-trf ar-rule
      - python -m scripts.experiments.edus.sentences corpus/ar/unseen.jsonl results/edus/sentences.json ar ar-trf
      - python -m scripts.experiments.edus.spellings ar corpus/ar/test.spacy results/edus/spellings.json
      - python -m scripts.experiments.edus.thresholds ar corpus/ar/dev.spacy results/edus/thresholds.json
    no_skip: true

  - name: measure-english-edus
    help: "The English segmenters and a rule on GUM's test, by genre, and where chunks are cut. Needs the `reproduce` extra."
    script:
      - python -m scripts.experiments.edus.genres corpus/en_edus/test.spacy results/edus/gum.json en-edus en-edus-trf en-rule
      - python -m scripts.experiments.chunk_cuts corpus/en_edus/test.spacy results/chunks.json docs/chunks.md --model en-edus --model en-edus-trf
    no_skip: true

  - name: measure-essays
    help: "The compact essay models under other layouts, and on what is not the essay."
    script:
      - python -m scripts.experiments.essays.layouts en corpus/en/test.spacy results/essays/layouts_en.json --limit 400
      - python -m scripts.experiments.essays.layouts zh corpus/zh/test.spacy results/essays/layouts_zh.json --limit 400
      - python -m scripts.experiments.essays.not_the_essay en corpus/en results/essays/not_the_essay_en.json --texts "${vars.corpora}/english-text"
      - python -m scripts.experiments.essays.not_the_essay zh corpus/zh results/essays/not_the_essay_zh.json
    no_skip: true

  - name: results-page
    help: "Write the tables of docs/results.md from results/."
    script:
      - python -m scripts.experiments.results_page
    no_skip: true

  - name: new-topics
    help: "Train the compact English model without a third of the topics, and score it on them. Needs the `reproduce` extra."
    script:
      - python -m scripts.experiments.essays.topics split corpus/en training/topics
      - python -m scripts.experiments.essays.topics train training/topics --gpu-id ${vars.gpu_id}
      - python -m scripts.experiments.essays.topics score corpus/en training/topics results/essays/topics.json
    no_skip: true

  - name: fine-tuning
    help: "How well `spacy discourse train` learns other labels from 25, 100 and 400 essays. Resumes."
    script:
      - python -m scripts.experiments.fine_tuning corpus/en results/fine_tuning.json docs/fine-tuning.md
    no_skip: true

  - name: pdf-reading
    help: "Compare PDF libraries on Arabic that Chromium and LibreOffice print. Needs both, and the Noto, Kacst and DejaVu fonts."
    script:
      - python -m scripts.experiments.pdf_reading assets/pdf/arabic.json corpus/pdf results/pdf.json docs/pdf.md
    no_skip: true

  - name: report-picture
    help: "Renew the README's picture. Needs Chromium."
    script:
      - python -m scripts.experiments.report_picture
    no_skip: true

  - name: disa-english
    help: "The compact and the adapted essay model on the DiSA article's English essays, with three seeds. Resumes."
    script:
      - python -m scripts.data.prepare_essays disa-english "${vars.corpora}" corpus
      - python -m scripts.experiments.essays.disa_english compact corpus/disa_en training/disa_en --gpu-id ${vars.gpu_id}
      - python -m scripts.experiments.essays.disa_english transformer corpus/disa_en training/disa_en --gpu-id ${vars.gpu_id}
    no_skip: true

  - name: convert-evidence
    help: "Convert DISRPT and the treebanks. Run `spacy project assets --extra` first."
    script:
      - python -m scripts.data.prepare_edus disrpt "${vars.corpora}" corpus
      - python -m scripts.data.prepare_edus treebanks "${vars.corpora}" corpus
    no_skip: true

  - name: measure-treebank
    help: "The Arabic pipelines on EDUs derived from PUD's trees."
    script:
      - python -m scripts.experiments.edus.genres corpus/pud/test.spacy results/edus/pud.json ar ar-trf
    no_skip: true

  - name: arabic-experiments
    help: "The ruler, and what morphology, PADT and splicing add to the small network. Resumes."
    script:
      - python -m scripts.experiments.edus.variants arabic corpus training/experiments --seed ${vars.seed}
    no_skip: true

  - name: disrpt
    help: "The compact segmenter on French, Persian and Chinese. Resumes."
    script:
      - python -m scripts.experiments.edus.variants disrpt corpus training/experiments --seed ${vars.seed}
    no_skip: true

  - name: annodis-transformer
    help: "An adapter on French ANNODIS."
    script:
      - python -m scripts.experiments.edus.variants annodis-transformer corpus training/experiments --seed ${vars.seed}
    no_skip: true

  - name: reproduce-disa
    help: "Every table of Song et al., into docs/experiments/. Resumes. Needs the `reproduce` and `transformers` extras."
    script:
      - python -m scripts.experiments.disa.reproduce "${vars.corpora}/disa" --gpu-id ${vars.gpu_id} ${vars.disa_options}
    no_skip: true

  - name: reproduce-keskes
    help: "Every table of Keskes et al., into docs/experiments/. Resumes. Needs the `reproduce` extra."
    script:
      - python -m scripts.experiments.keskes.reproduce corpus "${vars.corpora}/arabic-treebanks/ar_padt-ud-train.conllu"
    no_skip: true

  - name: reproduce-keskes-segmenters
    help: "Only that page's rows for the ruler and the two bundled Arabic models."
    script:
      - python -m scripts.experiments.keskes.reproduce corpus "${vars.corpora}/arabic-treebanks/ar_padt-ud-train.conllu" --only-segmenters
    no_skip: true

  - name: benchmark
    help: "Every bundled pipeline beside its yardstick, and long texts, into docs/speed.md."
    script:
      - python -m scripts.experiments.speed.benchmark speed corpus ${vars.benchmark_options}
    no_skip: true

  - name: benchmark-processes
    help: "That page's two processes. Needs two idle cores."
    script:
      - python -m scripts.experiments.speed.benchmark processes corpus
    no_skip: true

  - name: benchmark-memory
    help: "That page's memory over 100,000 essays."
    script:
      - python -m scripts.experiments.speed.benchmark memory corpus
    no_skip: true

  - name: benchmark-precision
    help: "That page's cost of eight bits."
    script:
      - python -m scripts.experiments.speed.benchmark precision corpus ${vars.benchmark_options}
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
    description: "PERSUADE (Crossley et al. 2024), CC BY-NC-SA 4.0. Log in to Kaggle, download the competition feedback-prize-2021, and unpack train.csv and train/ here"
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
  - {dest: "${vars.corpora}/arabic-text/everyday/egyptian/arzwiki_002820.txt", url: "https://raw.githubusercontent.com/motazsaad/comparableWikiCoprus/6e4a6e274b555a3c7e9a0f35c3828691a630f4d9/ar-arz/20170120/arz/doc_002820.txt", checksum: "2d0a3ff2a377f710687713528fef190c"}
  - {dest: "${vars.corpora}/arabic-text/everyday/egyptian/arzwiki_004369.txt", url: "https://raw.githubusercontent.com/motazsaad/comparableWikiCoprus/6e4a6e274b555a3c7e9a0f35c3828691a630f4d9/ar-arz/20170120/arz/doc_004369.txt", checksum: "409d816f22706e07db442f530eba8f35"}
  - {dest: "${vars.corpora}/arabic-text/everyday/egyptian/arzwiki_000711.txt", url: "https://raw.githubusercontent.com/motazsaad/comparableWikiCoprus/6e4a6e274b555a3c7e9a0f35c3828691a630f4d9/ar-arz/20170120/arz/doc_000711.txt", checksum: "f09a3e25a39ddb7803b4bd7e55418067"}
  - {dest: "${vars.corpora}/arabic-text/everyday/egyptian/arzwiki_002857.txt", url: "https://raw.githubusercontent.com/motazsaad/comparableWikiCoprus/6e4a6e274b555a3c7e9a0f35c3828691a630f4d9/ar-arz/20170120/arz/doc_002857.txt", checksum: "cff5afc6000ee41afe26fdbbe09cf5a6"}
  - {dest: "${vars.corpora}/arabic-text/everyday/egyptian/arzwiki_003568.txt", url: "https://raw.githubusercontent.com/motazsaad/comparableWikiCoprus/6e4a6e274b555a3c7e9a0f35c3828691a630f4d9/ar-arz/20170120/arz/doc_003568.txt", checksum: "ef5b9ddb30c0156096fe5f82bb4aa324"}
  - {dest: "${vars.corpora}/arabic-text/everyday/egyptian/arzwiki_004510.txt", url: "https://raw.githubusercontent.com/motazsaad/comparableWikiCoprus/6e4a6e274b555a3c7e9a0f35c3828691a630f4d9/ar-arz/20170120/arz/doc_004510.txt", checksum: "56cd52ac3d648fd8bb13b6ed54964f0c"}
  - {dest: "${vars.corpora}/arabic-text/everyday/egyptian/arzwiki_003291.txt", url: "https://raw.githubusercontent.com/motazsaad/comparableWikiCoprus/6e4a6e274b555a3c7e9a0f35c3828691a630f4d9/ar-arz/20170120/arz/doc_003291.txt", checksum: "f6f89676cf0a17f7efb3f0b3731e6b03"}
  - {dest: "${vars.corpora}/arabic-text/everyday/gulf/SaudiIrony.csv", url: "https://raw.githubusercontent.com/iwan-rg/Saudi-Dialect-Irony-Dataset/c5320f185a570fe10c74ac5dbfe67f57c3741457/SaudiIrony.csv", checksum: "180cacae1c44906b7da7c597f7224101"}
  - {dest: "${vars.corpora}/arabic-text/everyday/levantine/jordinian.txt", url: "https://raw.githubusercontent.com/GU-CLASP/shami-corpus/897e088f3352bcf964d98ebc650a5a192fe2d1a5/Data/jordinian.txt", checksum: "4c96621a6a9a9bbfd7c4ff6a891447ba"}
  - {dest: "${vars.corpora}/arabic-text/everyday/maghrebi/afrisenti_ary_train.tsv", url: "https://raw.githubusercontent.com/afrisenti-semeval/afrisent-semeval-2023/5aec3cfcf87b59f885e98641f72e52182776429d/data/ary/train.tsv", checksum: "56a689f1ed911e5170066395f0922387"}
  - {dest: "${vars.corpora}/arabic-text/everyday/maghrebi/afrisenti_arq_train.tsv", url: "https://raw.githubusercontent.com/afrisenti-semeval/afrisent-semeval-2023/5aec3cfcf87b59f885e98641f72e52182776429d/data/arq/train.tsv", checksum: "bf542120a96b1a0aaafb87a5573296bb"}
  - {dest: "${vars.corpora}/arabic-text/everyday/maghrebi/afrisenti_arq_test.tsv", url: "https://raw.githubusercontent.com/afrisenti-semeval/afrisent-semeval-2023/5aec3cfcf87b59f885e98641f72e52182776429d/data/arq/test.tsv", checksum: "99d6ab8491deceed25d461c787f22bd3"}
  - {dest: "${vars.corpora}/arabic-text/everyday/legal/bahrain_constitution.json", url: "https://raw.githubusercontent.com/Ansvar-Systems/Bahraini-law-mcp/58c553d806726c0f3d829b4adee99fb28b35007d/data/seed/constitution-2002.json", checksum: "129a30a7b6f57f8973d135c8296531a9"}
  - {dest: "${vars.corpora}/arabic-text/everyday/legal/bahrain_oil_contract.json", url: "https://raw.githubusercontent.com/Ansvar-Systems/Bahraini-law-mcp/58c553d806726c0f3d829b4adee99fb28b35007d/data/seed/law-6-2009.json", checksum: "c114f16e9e7509a2efd003b52a9070e1"}
  - {dest: "${vars.corpora}/arabic-text/everyday/legal/saudi_labour_law.json", url: "https://raw.githubusercontent.com/Ansvar-Systems/Saudi-law-mcp/2d2b1982d91ec28270d6da6881919f64ff32150b/data/seed/093-law-08381293-6388-48e2-8ad2-a9a700f2aa94.json", checksum: "c7f9b67f3996136c2a6973158b4052c6"}
  - {dest: "${vars.corpora}/arabic-text/everyday/classical/sindbad.md", url: "https://raw.githubusercontent.com/lancejpollard/text/bf6f85551b41c4c0691b3f3563908b9528b6efa0/content/1001-nights/ar/sinbad.md", checksum: "7ba7bbbc1c43c7eca8574100965ce49e"}
  - {dest: "${vars.corpora}/arabic-text/everyday/classical/riyad_prohibited.md", url: "https://raw.githubusercontent.com/lancejpollard/text/bf6f85551b41c4c0691b3f3563908b9528b6efa0/content/hadith/riyad-as-salihin/book-of-the-prohibited-actions/ar.md", checksum: "c94a827a27da09dc2e7627181da14710"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/react_hooks-faq.md", url: "https://raw.githubusercontent.com/reactjs/ar.reactjs.org/a44d854a8782fa29b8c8570baef9e13ab4ab92b6/content/docs/hooks-faq.md", checksum: "bf9be86fc3cb9575adabab09386e57a2"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/react_tutorial.md", url: "https://raw.githubusercontent.com/reactjs/ar.reactjs.org/a44d854a8782fa29b8c8570baef9e13ab4ab92b6/content/tutorial/tutorial.md", checksum: "a5e3178947ab53026c97e7af8a5032c0"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/react_reference-react-component.md", url: "https://raw.githubusercontent.com/reactjs/ar.reactjs.org/a44d854a8782fa29b8c8570baef9e13ab4ab92b6/content/docs/reference-react-component.md", checksum: "a770f9a9537d2acbd61eccc162ec733b"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/react_concurrent-mode-suspense.md", url: "https://raw.githubusercontent.com/reactjs/ar.reactjs.org/a44d854a8782fa29b8c8570baef9e13ab4ab92b6/content/docs/concurrent-mode-suspense.md", checksum: "afa7f6fa16532b3446681358fd06fef3"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/react_hooks-reference.md", url: "https://raw.githubusercontent.com/reactjs/ar.reactjs.org/a44d854a8782fa29b8c8570baef9e13ab4ab92b6/content/docs/hooks-reference.md", checksum: "0a62586282df547aa4daa192fda642c8"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/react_hooks-effect.md", url: "https://raw.githubusercontent.com/reactjs/ar.reactjs.org/a44d854a8782fa29b8c8570baef9e13ab4ab92b6/content/docs/hooks-effect.md", checksum: "3e0b77204232d44dd6da8c53af71306d"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/react_accessibility.md", url: "https://raw.githubusercontent.com/reactjs/ar.reactjs.org/a44d854a8782fa29b8c8570baef9e13ab4ab92b6/content/docs/accessibility.md", checksum: "9c9f38daf96263f8f73dbb057c4e03d6"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/reactdev_tutorial-tic-tac-toe.md", url: "https://raw.githubusercontent.com/reactjs/ar.react.dev/5a263fdf83412db827ed8ef8d816613aba49df85/src/content/learn/tutorial-tic-tac-toe.md", checksum: "79bc851569a0330377e95a7439b22f50"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/reactdev_reacting-to-input-with-state.md", url: "https://raw.githubusercontent.com/reactjs/ar.react.dev/5a263fdf83412db827ed8ef8d816613aba49df85/src/content/learn/reacting-to-input-with-state.md", checksum: "63153ee41d75f2b6ed3320bc2e0f1760"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/osguide_how-to-contribute.md", url: "https://raw.githubusercontent.com/github/opensource.guide/ebc9678e39b55ff5e5c8801d1960904692188e90/_articles/ar/how-to-contribute.md", checksum: "9b8894635ef34d2aa05275f24ba955ae"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/osguide_legal.md", url: "https://raw.githubusercontent.com/github/opensource.guide/ebc9678e39b55ff5e5c8801d1960904692188e90/_articles/ar/legal.md", checksum: "2468ffd040ab25b21aeae26e0fcbcc84"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/osguide_starting-a-project.md", url: "https://raw.githubusercontent.com/github/opensource.guide/ebc9678e39b55ff5e5c8801d1960904692188e90/_articles/ar/starting-a-project.md", checksum: "48e9ca236ceb3063c251c2d4ee303021"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/osguide_building-community.md", url: "https://raw.githubusercontent.com/github/opensource.guide/ebc9678e39b55ff5e5c8801d1960904692188e90/_articles/ar/building-community.md", checksum: "cf5a2b10de5cc397d395e7f93c52c492"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/osguide_best-practices.md", url: "https://raw.githubusercontent.com/github/opensource.guide/ebc9678e39b55ff5e5c8801d1960904692188e90/_articles/ar/best-practices.md", checksum: "c078212e821ea92038818c467175acf6"}
  - {dest: "${vars.corpora}/arabic-text/everyday/techdocs/osguide_leadership-and-governance.md", url: "https://raw.githubusercontent.com/github/opensource.guide/ebc9678e39b55ff5e5c8801d1960904692188e90/_articles/ar/leadership-and-governance.md", checksum: "38c4266a95f2b7bf5ee9ffd26a7520d8"}
  - {dest: "${vars.corpora}/english-text/gap-development.tsv", url: "https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-development.tsv", checksum: "58a81a76c0a59f63fc1a40b37ef36eb8"}
  - {dest: "${vars.corpora}/english-text/gap-test.tsv", url: "https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-test.tsv", checksum: "48f217091cd94ad07fcbc8bfa9dfbe6b"}
  - {dest: "${vars.corpora}/english-text/xquad.en.json", url: "https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c717524000f0d9d2f9c10a069acd9d285/xquad.en.json", checksum: "4d2e89c8b72688ab8648d3e581809091"}
  - {dest: "${vars.corpora}/english-text/wikinews_2019.csv", url: "https://raw.githubusercontent.com/vanatteveldt/wikinews/347254178bf343f3801aac1d03c41cc09c35decb/data/wikinews_2019.csv", checksum: "8722039788c988d53988f26d61009bd8"}
  - {dest: "${vars.corpora}/english-text/wikinews_2020.csv", url: "https://raw.githubusercontent.com/vanatteveldt/wikinews/347254178bf343f3801aac1d03c41cc09c35decb/data/wikinews_2020.csv", checksum: "ff464b501ec0709197927161a6f51722"}
  - {dest: "${vars.corpora}/english-text/squality-dev.jsonl", url: "https://raw.githubusercontent.com/nyu-mll/SQuALITY/dc08d4f574639d773bc64ef3ab3527043108fb4e/data/v1-3/html/dev.jsonl", checksum: "33e62129f34df13451b133ce7b31e94b"}
  - {dest: "${vars.corpora}/english-text/sotu-5048.txt", url: "https://raw.githubusercontent.com/GITenberg/State-of-the-Union-Addresses_5048/04ce893d206084d34664c2ea4d410e09d8ce68b4/5048.txt", checksum: "b13ed74c5d8f8f47180df00c91cc3e7c"}
  - {dest: "${vars.corpora}/english-text/sotu-5049.txt", url: "https://raw.githubusercontent.com/GITenberg/State-of-the-Union-Addresses_5049/a1b798f5e9bc36673b32c66197c5cd199089809a/5049.txt", checksum: "330a0aa3f97c2c01dd32fe76b33fc989"}
  - {dest: "${vars.corpora}/english-text/skeptics.jsonl", url: "https://raw.githubusercontent.com/purudpd/RecSys-QA/e7fb8f3ec11f45f7d1cf6829b9ace431e663eb74/web_science_dataset.jsonl", checksum: "e2ff80e34be7a35fdac21cb536805811"}
  - {dest: "${vars.corpora}/english-text/diabla.en2fr.orig", url: "https://raw.githubusercontent.com/rbawden/DiaBLa-dataset/c9f3ae2db7b7c9248ec5dd04d51680c60aa4e7c5/DiaBLa-corpus/raw-corpus/diabla.en2fr.orig", checksum: "15c0dddfc74a612f9114580c41ae8c49"}
  - {dest: "${vars.corpora}/english-text/mts-dialog-train.csv", url: "https://raw.githubusercontent.com/abachaa/MTS-Dialog/3ff0801933608d6f570468c13125125fb5cabdea/Main-Dataset/MTS-Dialog-TrainingSet.csv", checksum: "508eb10d1a14d51f87e271c614d199c3"}
  - {dest: "${vars.corpora}/english-text/github-terms-of-service.md", url: "https://raw.githubusercontent.com/github/site-policy/12992597c5d9d8cfc006693c54b9609d9993bc99/Policies/github-terms/github-terms-of-service.md", checksum: "0e75ded952f503ce1be4c0036b7b5456"}
  - {dest: "${vars.corpora}/english-text/good-enough-practices.md", url: "https://raw.githubusercontent.com/swcarpentry/good-enough-practices-in-scientific-computing/93992ae1582926e23a8f315181bd64ed3c81d679/index.md", checksum: "7d1fdf2e57a43e7acec04ab3d26af263"}
  - {dest: "${vars.corpora}/english-text/how-to-contribute.md", url: "https://raw.githubusercontent.com/github/opensource.guide/ebc9678e39b55ff5e5c8801d1960904692188e90/_articles/how-to-contribute.md", checksum: "531a4a3816a59202b79a99623075654a"}
  - {dest: "${vars.corpora}/arabic-text/xquad/xquad.ar.json", url: "https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c717524000f0d9d2f9c10a069acd9d285/xquad.ar.json", checksum: "13cc04a060e8849c823b7930e2c77446"}
  - {dest: "${vars.corpora}/gum/splits.md", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/splits.md", checksum: "aa5bc72aef89cbb0d096c7483b77df2e"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_art.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_art.conllu", checksum: "280bf9c6abb7c847362e29eafa1e3f8f"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_census.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_census.conllu", checksum: "3af261fe6e0882fb4ea1661d5f14adda"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_economics.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_economics.conllu", checksum: "e1979c2f57d598f4de3574152d5a46e6"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_enjambment.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_enjambment.conllu", checksum: "4a1fbbdee67975824fc0307e6ad6bdbf"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_epistemic.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_epistemic.conllu", checksum: "be4aafea5f02e5c1acb1f7bcba207cba"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_games.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_games.conllu", checksum: "bdb33ada9e30f18f5f6186141c7612e8"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_huh.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_huh.conllu", checksum: "2532a5852d4c70df1ab3f8b49510aa29"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_implicature.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_implicature.conllu", checksum: "d2049e4b8749ce32102a06164ec883ee"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_lighting.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_lighting.conllu", checksum: "c48a63dedddd30d5e08d98aa92a1f361"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_mutation.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_mutation.conllu", checksum: "4791f3127545a581ded410f21fa1372a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_replication.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_replication.conllu", checksum: "8ca2030d2edc32df7bb79c184c42c705"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_salinity.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_salinity.conllu", checksum: "b01d7c36505bd08350cec18f3882fe58"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_theropod.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_theropod.conllu", checksum: "7b1ba0a18d24ce812845c77ad747e17a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_thrones.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_thrones.conllu", checksum: "1c3132453ffee4ee6fb642c5aa417d4a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_bernoulli.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_bernoulli.conllu", checksum: "3eed5dcac5609e5527d873ce67ae6add"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_chao.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_chao.conllu", checksum: "e426e337bb7eedd5dc89f1646e2de7bc"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_enfant.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_enfant.conllu", checksum: "c8474046a065e184e0e210f5ca81a2e0"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_fillmore.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_fillmore.conllu", checksum: "ed99dc4201bee22474608f1569863ab7"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_galois.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_galois.conllu", checksum: "951cb3caa8cacc628bf5b42af1e30947"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_goode.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_goode.conllu", checksum: "68a9cbbee68ae5bc99d3b1548d765077"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_gordon.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_gordon.conllu", checksum: "732af594d5585073902734efbb1ef51d"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_hadid.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_hadid.conllu", checksum: "b01734258a8bb593d0dfc68153ca3aa5"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_higuchi.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_higuchi.conllu", checksum: "d17f02ec95ef9ec6061053a279d3f055"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_holt.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_holt.conllu", checksum: "7f61bc2f984304df07f0acade60c5c73"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_jerome.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_jerome.conllu", checksum: "f2f8d8004eb9948be7b9695006f08298"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_marbles.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_marbles.conllu", checksum: "b8dd29d87d078d60fe9283cc6ca5808c"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_moreau.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_moreau.conllu", checksum: "28694554a9e58920fa2ea5642c757d8d"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_nida.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_nida.conllu", checksum: "faeaf3f01217335ebe5a0ba579fe5e53"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_padalecki.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_padalecki.conllu", checksum: "80a9dc9d0f9d28bc9943bf1bb6a1c03b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_theodorus.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_theodorus.conllu", checksum: "b3607868c8ce74cf6c247ad2d1660255"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_carpet.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_carpet.conllu", checksum: "a574fc328e6297e094f4d174ded6fecd"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_equality.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_equality.conllu", checksum: "5f7ebb46d1de7e08aa044aaadf42c56b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_fire.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_fire.conllu", checksum: "0c1df82b9231fc58658d299393f0c391"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_prince.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_prince.conllu", checksum: "19b75461fd8a7bc5753b5080aadb9f1b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_property.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_property.conllu", checksum: "6c4d44dc22eb2b02838561bfc6781557"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_ants.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_ants.conllu", checksum: "28b7e10b25bd4f001ca2fe90754d62f8"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_brotherhood.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_brotherhood.conllu", checksum: "2d4366ae95f131c85464f38dcbb3fa54"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_chomsky.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_chomsky.conllu", checksum: "b2a1a8443f9134c332e3b612b93c3f2b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_cocktail.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_cocktail.conllu", checksum: "fb091b24b73c4b837aa4b971c91cf647"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_daly.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_daly.conllu", checksum: "fab098d00f9eae15a30e488159fdbe90"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_dungeon.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_dungeon.conllu", checksum: "fa618d1debb2509452d63aae35c66717"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_herrick.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_herrick.conllu", checksum: "ab814c6951f8c9dac9b8b45be195f723"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_licen.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_licen.conllu", checksum: "77c9e9501f4b017af3db9e527cc589c9"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_mcguire.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_mcguire.conllu", checksum: "a4507dee90d608eb11e64b2e809c2217"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_mckenzie.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_mckenzie.conllu", checksum: "2d1b0f4bff1685295942a93d174921eb"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_messina.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_messina.conllu", checksum: "065958378dc68b1ea95799062fd7aed5"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_onion.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_onion.conllu", checksum: "99021dbc174ab06e972b065454a62a2d"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_peres.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_peres.conllu", checksum: "988d5fd0899ae63f9353af1538c491c1"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_shalev.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_shalev.conllu", checksum: "e1663354f98f6676d70548dddc5fb98f"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_stardust.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_stardust.conllu", checksum: "03b606995f3ffe03f5f1c98bb78531be"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_afghan.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_afghan.conllu", checksum: "5d24e994cb6649bcbca2f4a443bc8cba"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_asylum.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_asylum.conllu", checksum: "a0f2e77c6fb23277777626fa7de4d96b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_clock.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_clock.conllu", checksum: "14b6a608e86d493bb871bd2be236f8ea"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_crane.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_crane.conllu", checksum: "88c12ef977bea88314c2c6c56f2ae2d7"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_defector.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_defector.conllu", checksum: "9d8a12bd45ebbed87fb4675b645a8ead"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_election.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_election.conllu", checksum: "0545667692d5c3aa08b5afd7dcd41c20"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_expo.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_expo.conllu", checksum: "9f9e9cb88a5b7005028b2135475a04e9"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_flag.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_flag.conllu", checksum: "bed90bf5b0026df4c7c4251b9c57c87d"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_hackers.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_hackers.conllu", checksum: "4ece747f99b301d4231ba4fc74b767f3"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_ie9.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_ie9.conllu", checksum: "8811cef0056bbb72a5245b8eb84c1107"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_imprisoned.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_imprisoned.conllu", checksum: "0ab38f0396e12f6370874427a4e0f0ce"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_korea.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_korea.conllu", checksum: "c3e0c166d69223e8490e006ba38d8a2e"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_lanterns.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_lanterns.conllu", checksum: "14f6de6282c2007e4e3af5700830966b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_questionnaire.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_questionnaire.conllu", checksum: "7c83a59528b6198f030c1cac053e5a63"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_soccer.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_soccer.conllu", checksum: "ef6ac2cc7418f28333b4b026b68fee06"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_stampede.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_stampede.conllu", checksum: "46654badf2a19332a0d7298cc87c306a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_taxes.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_taxes.conllu", checksum: "0b59687f749080043b1f724815ed461d"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_warhol.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_warhol.conllu", checksum: "8f61b6e6040919558318a9ed3a41f708"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_warming.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_warming.conllu", checksum: "aca5071a1be83133182a8cfa5c45ccd3"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_worship.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_worship.conllu", checksum: "c72524496ec75e543490e3dd3b97d1cb"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_chatham.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_chatham.conllu", checksum: "46bca28aea48cef263777f504da83b8e"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_cleveland.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_cleveland.conllu", checksum: "f44e3f3d1ef961e64864056ab6f208a7"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_cuba.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_cuba.conllu", checksum: "9b3e2086c59b25fdffd1f9c0c930c443"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_fortlee.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_fortlee.conllu", checksum: "61fdd38e710d64c77f7fae065c685f2c"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_guadeloupe.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_guadeloupe.conllu", checksum: "5b2d8838725743bcf5afbdd487afb510"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_isfahan.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_isfahan.conllu", checksum: "8dc032248185633049f40125f3694654"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_lodz.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_lodz.conllu", checksum: "26de9073b85e43c3669f5eda960db118"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_merida.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_merida.conllu", checksum: "d77a1385bb393ea8367621c1e2d068b6"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_phoenix.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_phoenix.conllu", checksum: "ae1651424cffff3e1c01e317ccbc3ec6"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_socotra.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_socotra.conllu", checksum: "7dde24a57c5a90580b44a0d29bcf55a8"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_sydfynske.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_sydfynske.conllu", checksum: "4f9c7bd3e8e998324a9bbbac5a558ba6"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_thailand.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_thailand.conllu", checksum: "b91edd8ba51da295ebc3e22c83db7f87"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_tulsa.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_tulsa.conllu", checksum: "f5330d531dde08bff32ecd03d7b400aa"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_york.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_york.conllu", checksum: "9ee86b26cee162d9dd64a11b7a971b98"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_exposure.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_exposure.conllu", checksum: "ea71071edaba8a299bb15aaa5622c0a6"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_librarians.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_librarians.conllu", checksum: "15d46882cc0ab866a766359fb0c9ec49"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_byron.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_byron.conllu", checksum: "00ec2d002e0714d64fa91fd317f1a23a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_emperor.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_emperor.conllu", checksum: "4536efdf179b2cd45555255fe016c5b2"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_loan.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_loan.conllu", checksum: "6480cb1d62ea8bb0aacc1565556d98b4"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_negligence.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_negligence.conllu", checksum: "84f6d345de7701a3aed2411fe7f75388"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_cyclone.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_cyclone.conllu", checksum: "c134ac8d719119ca05fb311a139e1dc9"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_gaming.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_gaming.conllu", checksum: "de7b5cff667bbc53dc872fdd15e3eed0"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_homeopathic.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_homeopathic.conllu", checksum: "38027a6940ced96056a06fe9b0ed1a35"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_iodine.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_iodine.conllu", checksum: "5076981482406080f49b6226fd753579"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_athens.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_athens.conllu", checksum: "3a0b01a4e7b006641168d95df7b0f423"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_coron.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_coron.conllu", checksum: "7b872583ccc70ee81a1dcd95bbd0946b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_discrimination.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_discrimination.conllu", checksum: "c8cb6e358bc87fcda9ff4304b0b5e2f1"}
  - {dest: "${vars.corpora}/gum/dep/GUM_academic_eegimaa.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_academic_eegimaa.conllu", checksum: "b7c9c7506bc08084c4bd8a29b47d5dc5"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_dvorak.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_dvorak.conllu", checksum: "96a4f07aae8cd7a49ca81dde70473783"}
  - {dest: "${vars.corpora}/gum/dep/GUM_bio_jespersen.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_jespersen.conllu", checksum: "e40b342dd0be06dadc9bf0bfd4baee38"}
  - {dest: "${vars.corpora}/gum/dep/GUM_conversation_lambada.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_conversation_lambada.conllu", checksum: "b052e5d4f2ac242ec4ddac3f9966226a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_conversation_retirement.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_conversation_retirement.conllu", checksum: "81cab591bad618c5e0c7061bb53bd817"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_insanity.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_insanity.conllu", checksum: "23bdff1172686e978f087e856310743a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_court_mitigation.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_court_mitigation.conllu", checksum: "c90577415e894b48594db8e1ce593d61"}
  - {dest: "${vars.corpora}/gum/dep/GUM_essay_fear.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_essay_fear.conllu", checksum: "07a1edc7e00b10a6548d587cb4cb86be"}
  - {dest: "${vars.corpora}/gum/dep/GUM_essay_system.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_essay_system.conllu", checksum: "2da09562e37b60376f85397af69a46b2"}
  - {dest: "${vars.corpora}/gum/dep/GUM_fiction_falling.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_fiction_falling.conllu", checksum: "7547b43a1bbe71c81ab3f7188ad9e767"}
  - {dest: "${vars.corpora}/gum/dep/GUM_fiction_teeth.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_fiction_teeth.conllu", checksum: "6063cb31462051c5e30e43b4f506b225"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_hill.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_hill.conllu", checksum: "4f0de1216d972451d80a664a80184cc8"}
  - {dest: "${vars.corpora}/gum/dep/GUM_interview_libertarian.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_interview_libertarian.conllu", checksum: "b2639516ae9a1df9b06f281f67346eaf"}
  - {dest: "${vars.corpora}/gum/dep/GUM_letter_attorney.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_letter_attorney.conllu", checksum: "611b2c18438d99d78f087c5d7c7ccb1b"}
  - {dest: "${vars.corpora}/gum/dep/GUM_letter_mandela.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_letter_mandela.conllu", checksum: "88c91ba3a4945640e7a14f8d9b740757"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_nasa.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_nasa.conllu", checksum: "bd2daf50adcb373af38482139c050d73"}
  - {dest: "${vars.corpora}/gum/dep/GUM_news_sensitive.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_news_sensitive.conllu", checksum: "1e99dd0a34c9f52283563c886c950894"}
  - {dest: "${vars.corpora}/gum/dep/GUM_podcast_bezos.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_podcast_bezos.conllu", checksum: "bd624fd980380d73c66aeb32c5026042"}
  - {dest: "${vars.corpora}/gum/dep/GUM_podcast_multitasking.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_podcast_multitasking.conllu", checksum: "91e39d0c2643fd2c9b58355df501fa0a"}
  - {dest: "${vars.corpora}/gum/dep/GUM_speech_austria.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_speech_austria.conllu", checksum: "00aa79f7661207a247ea8b9929c9cc37"}
  - {dest: "${vars.corpora}/gum/dep/GUM_speech_newzealand.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_speech_newzealand.conllu", checksum: "c235a0cbf9d015e2cf976b2d138efed9"}
  - {dest: "${vars.corpora}/gum/dep/GUM_textbook_chemistry.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_textbook_chemistry.conllu", checksum: "46fa790a83a11a88e61ff51d6d08be2c"}
  - {dest: "${vars.corpora}/gum/dep/GUM_textbook_union.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_textbook_union.conllu", checksum: "af3c2d89c2fc72bb9bddd72e8b490525"}
  - {dest: "${vars.corpora}/gum/dep/GUM_vlog_london.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_vlog_london.conllu", checksum: "d0a020d49545427099483f750e1d7973"}
  - {dest: "${vars.corpora}/gum/dep/GUM_vlog_studying.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_vlog_studying.conllu", checksum: "492b823344e3d3f29ca814e6b8d001b2"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_oakland.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_oakland.conllu", checksum: "7b0e35b53e4756ad071b8293fc1b5b90"}
  - {dest: "${vars.corpora}/gum/dep/GUM_voyage_vavau.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_voyage_vavau.conllu", checksum: "4bd4feb11f3a62d8afd37f43db838213"}
  - {dest: "${vars.corpora}/gum/dep/GUM_whow_cactus.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_whow_cactus.conllu", checksum: "2bc883da47fadf18c23efefd45c4b463"}
  - {dest: "${vars.corpora}/gum/dep/GUM_whow_mice.conllu", url: "https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_whow_mice.conllu", checksum: "036856a1e149d23102ae249fa377ec4f"}
