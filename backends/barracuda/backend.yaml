name: barracuda
title: Barracuda
successor: sentis
releases:
  - {version: 0.2.7}
  - {version: 0.3.2}
  - {version: 1.0.4}
  - {version: 2.0.0}
  - {version: 3.0.1}
