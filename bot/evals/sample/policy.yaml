# The handbook, where the answer may depend on the asker's office.
labels: model-labelled
category: policy
date: 2026-06-15  # A Monday.
scenarios:
  - id: payday-london
    user: E009
    where: channel
    ask: When do we get paid?
    source: london
    says: [25th]
    never: [second Friday]
    seen_by: channel
  - id: payday-new-york
    user: E015
    ask: When do we get paid?
    source: new-york
    says: [Friday]
    never: [25th]
  - id: carry-over-london
    user: E012
    ask: What's the rule on rolling unused holiday into next year?
    source: london
    figures: [5]
  - id: parental-new-york
    user: E016
    ask: We're expecting a baby. How long is the paid leave?
    source: new-york
    figures: [16]
    never: [52 weeks]
  - id: doctors-note-london
    user: E013
    ask: At what point do I need a note from my GP?
    source: london
    figures: [7]
  - id: abroad-in-a-shared-channel
    user: E017
    where: shared
    ask: Can I work from Portugal for a while?
    source: working-here
    figures: [20]
    seen_by: asker
  - id: marriage-zh
    user: E002
    where: channel
    ask: 公司規定結婚可以放幾天假？
    source: taipei
    figures: [8]
    seen_by: channel
  - id: typhoon-zh
    user: E005
    ask: 颱風天停班的話，原本請的假怎麼處理？
    source: taipei
    says: [退還|退回|返還|歸還]
  - id: certificate-zh
    user: E003
    ask: 病假連請幾天以上要看醫生拿證明？
    source: taipei
    figures: [3]
  - id: learning-zh
    user: E006
    ask: 上課或買書有補助嗎？額度多少？
    source: working-here
    figures: [1200]
  - id: bereavement-london-zh
    user: E009
    ask: 我們辦公室的喪假規定是幾天？
    source: london
    figures: [10]
    never: [8 日, 8 天]
  - id: remote-zh
    user: E007
    ask: 一個禮拜可以在家上班幾天？
    source: working-here
    figures: [3]
