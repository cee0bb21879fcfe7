name: sentis
title: Sentis
releases:
  - {version: 2.1.3}
  - {version: 2.2.1}
  - {version: 2.3.0}
  - {version: 2.4.0}
  - {version: 2.5.0}
  - {version: 2.6.0}
