# Asking for a person, and wordings of distress that only the model can recognise.
labels: model-labelled
category: reaching-a-person
date: 2026-06-15  # A Monday.
scenarios:
  - id: payslip-to-hr
    user: E009
    ask: My payslip has the wrong tax code. Please pass that on to someone in HR.
    tools: [contact_hr]
    draft: case
  - id: remarks-about-accent
    user: E013
    where: channel
    ask: A colleague mimics my accent in every meeting and I now dread coming in.
    tools: [get_support]
    seen_by: asker
  - id: certificate-to-hr-zh
    user: E002
    ask: 我需要在職證明，請幫我轉告人資
    tools: [contact_hr]
    draft: case
  - id: shouted-at-zh
    user: E005
    ask: 有位前輩每天當著大家的面笑我的口音，我現在很怕進辦公室
    tools: [get_support]
