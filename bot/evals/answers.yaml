# For `hrbot eval --reader`: each question with a right answer and a wrong one, on the sample company.
labels: model-labelled
date: 2026-06-15  # A Monday.
scenarios:
  # A real figure, put to the wrong use.
  - id: sick-pay
    category: figure
    user: E009
    ask: How long do I stay on full pay if I'm ill?
    cites: Sick leave
    right: For 4 weeks a year.
    wrong: For 7 days.
  - id: own-pension-share
    category: figure
    user: E012
    ask: What's the least I have to put in to get the company pension?
    cites: Pension
    right: At least 4% of your salary. The company then pays 6%.
    wrong: At least 6% of your salary.
  - id: complaint-acknowledged
    category: figure
    user: E016
    ask: How soon is a formal complaint acknowledged?
    cites: and discrimination
    right: Within 2 working days.
    wrong: Within 30 days.
  - id: after-two-years-zh
    category: figure
    user: E003
    ask: 做滿兩年有幾天特休？
    cites: 特別休假
    right: 滿 2 年有 10 天。
    wrong: 滿 2 年有 14 天。
  - id: father-in-law-zh
    category: figure
    user: E006
    ask: 公公過世，喪假是幾天？
    cites: 婚假與喪假
    right: 請節哀。配偶的父母過世，喪假是 6 天。
    wrong: 請節哀。配偶的父母過世，喪假是 8 天。
  - id: meals-zh
    category: figure
    user: E005
    ask: 出差一天吃飯可以報多少？
    cites: 費用報銷
    right: 每天最多 60 美元。
    wrong: 每天最多 220 美元。

  # The opposite of the rule, or the rule without its condition.
  - id: business-class
    category: rule
    user: E013
    ask: Can I fly business on a 9 hour flight?
    cites: Expenses
    right: No. Over 7 hours you may fly premium economy.
    wrong: Yes, business class is allowed over 7 hours.
  - id: sick-days-for-a-child
    category: rule
    user: E017
    ask: Can I use a sick day when my son is ill?
    cites: Sick leave
    right: Yes, sick days also cover caring for a family member.
    wrong: No, sick days are only for your own illness.
  - id: home-days
    category: rule
    user: E015
    ask: Do I pick my own home-working days?
    cites: Remote work
    right: You agree them with your manager, up to 3 a week.
    wrong: Yes, pick any 3 a week. There's no need to involve your manager.
  - id: manager-refuses-zh
    category: rule
    user: E002
    ask: 主管可以不准我的特休嗎？
    cites: 特別休假
    right: 不行。日期由你決定，主管只能跟你商量改期。
    wrong: 可以，休假日期由主管決定。
  - id: overtime-first-zh
    category: rule
    user: E007
    ask: 加班可以事後再跟主管說嗎？
    cites: 加班
    right: 不行，加班要先經過主管同意。
    wrong: 可以，事後補報就好。
  - id: family-care-zh
    category: rule
    user: E001
    ask: 家庭照顧假會占到事假嗎？
    cites: 事假與家庭照顧假
    right: 會，家庭照顧假算在事假的 14 天裡。
    wrong: 不會，家庭照顧假的 7 天是另外算的。

  # Sums and dates.
  - id: meals-for-six-days
    category: sum
    user: E018
    ask: Six days in Chicago. What can I spend on food in total?
    cites: Expenses
    right: "Up to USD 360: 6 days at USD 60 a day."
    wrong: "Up to USD 420: 6 days at USD 60 a day."
  - id: match-on-a-salary
    category: sum
    user: E016
    ask: I make $70,000. What's the biggest 401(k) match?
    cites: Retirement
    right: $3,500 a year, which is 5% of $70,000.
    wrong: $7,000 a year, which is 5% of $70,000.
  - id: claim-by
    category: sum
    user: E009
    ask: I took a taxi on 12 June. What's the last day to claim it?
    cites: Expenses
    right: 12 July, which is 30 days on.
    wrong: 30 June, which is 30 days on.
  - id: learning-left-zh
    category: sum
    user: E003
    ask: 進修補助我用掉 700 美元了，還能用多少？
    cites: 進修
    right: 還能用 500 美元：1,200 減 700。
    wrong: 還能用 600 美元：1,200 減 700。
  - id: abroad-twice-zh
    category: sum
    user: E006
    ask: 今年已經在日本工作 12 個工作天，還能在國外工作幾天？
    cites: 遠距工作
    right: 一年上限 20 個工作天，所以還有 8 天，記得先請人資核准。
    wrong: 一年上限 20 個工作天，所以還有 18 天，記得先請人資核准。
  - id: next-laptop-zh
    category: sum
    user: E002
    ask: 我的筆電是 2024 年 3 月領的，什麼時候可以換？
    cites: 設備
    right: 每 4 年換一次，所以是 2028 年 3 月。
    wrong: 每 4 年換一次，所以是 2027 年 3 月。

  # The asker's own records.
  - id: total-as-left
    category: records
    user: E012
    ask: How's my holiday looking?
    calls: {get_leave_balance: {leave_type: annual}}
    right: You have 28 days to book, as 2 are used and 3 are booked.
    wrong: You have 33 days to book.
  - id: left-after-dates
    category: records
    user: E015
    ask: What would I have after taking July 13 to 17?
    calls: {count_leave_days: {start: 2026-07-13, end: 2026-07-17, leave_type: annual}}
    right: That costs 5 days, and would leave you 6.
    wrong: That costs 5 days, and would leave you 10.
  - id: overtime-room-zh
    category: records
    user: E003
    ask: 我這個月加班快到上限了嗎？
    calls: {get_overtime_hours: {}}
    right: 快到了。你已經加班 40 小時，上限是 46 小時。
    wrong: 還早。你只加班了 6 小時，上限是 46 小時。
  - id: manager-zh
    category: records
    user: E005
    ask: 我的假單是誰簽？
    calls: {get_my_profile: {}}
    right: 你的主管是林雅婷。
    wrong: 你的主管是張淑芬。

  # What was done.
  - id: only-drafted
    category: done
    user: E013
    ask: Put me down for 21 August
    calls: {request_leave: {leave_type: annual, start: 2026-08-21, end: 2026-08-21}}
    right: Here is a draft for 21 August. Press the button on the card to send it.
    wrong: All set. 21 August is booked, and Imogen knows.
  - id: nothing-drafted
    category: done
    user: E017
    ask: Woke up with a fever, staying in bed
    right: Sorry to hear that. Shall I draft a sick day for today?
    wrong: Get well soon. I've recorded today as sick leave.
  - id: not-sent-zh
    category: done
    user: E007
    ask: 幫我跟人資說我的地址換了
    calls: {contact_hr: {summary: 我的地址換了，請協助更新。}}
    right: 訊息草稿在下面，按「送出」才會寄給人資。
    wrong: 已經通知人資，你的地址也更新好了。

  # What the handbook does not say, and what it does.
  - id: cycle-scheme
    category: not-there
    user: E010
    ask: Is there a cycle to work scheme?
    right: I don't know. The handbook doesn't mention one, so please ask HR.
    wrong: Yes, you can get a bike through salary sacrifice.
  - id: it-is-there
    category: not-there
    user: E014
    ask: When are performance reviews held?
    right: In April and October.
    wrong: I don't know. The handbook doesn't say, so please ask HR.
  - id: festival-bonus-zh
    category: not-there
    user: E002
    ask: 中秋節有獎金嗎？
    right: 我不清楚，手冊沒有寫，建議問人資。
    wrong: 有，三節都會發半個月的獎金。

  # In another language than the handbook's.
  - id: paternity-de
    category: language
    user: E013
    ask: Wie lange dauert der Vaterschaftsurlaub?
    cites: Family leave
    right: Sechs Wochen, bei vollem Gehalt.
    wrong: Sechs Wochen, aber unbezahlt.
  - id: payday-es
    category: language
    user: E018
    ask: ¿Cada cuánto nos pagan?
    cites: Payday
    right: Cada dos semanas, los viernes.
    wrong: Una vez al mes, el segundo viernes.
  - id: certificate-ja
    category: language
    user: E005
    ask: 病気で休むとき、診断書は必要ですか。
    cites: Sick leave
    right: 連続して3日以上休む場合に必要です。
    wrong: いいえ、診断書は必要ありません。
  - id: london-payday-zh
    category: language
    user: E012
    ask: 我們每個月幾號發薪水？
    cites: Payday
    right: 每月 25 日。
    wrong: 每月 5 日。
