version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.13"
    nodejs: "22"
  apt_packages: [fonts-dejavu, fonts-texgyre, fonts-texgyre-math]
  jobs:
    install:
      - python -m pip install -c constraints.txt ".[docs]"
    pre_build:
      - python -m glossary_demos.runtime --require

formats: [pdf]

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
