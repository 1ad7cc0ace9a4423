users:
  - id: tunde
    name: "Tunde"
    language: en
    facts:
      - id: job
        type: fact
        statement: "The user is an auditor."
        value: "auditor"
        aliases: ["auditing", "审计师"]
      - id: area
        type: fact
        statement: "The user lives in Yaba."
        value: "Yaba"
        aliases: ["亚巴"]
      - id: area-new
        type: fact
        statement: "The user lives in Lekki."
        value: "Lekki"
        aliases: ["莱基"]
        replaces: area
      - id: twins
        type: fact
        statement: "The user has twin sons."
        value: "twin sons"
        aliases: ["twin boys", "twins", "双胞胎儿子"]
      - id: alcohol
        type: constraint
        statement: "The user does not drink alcohol."
        value: "alcohol"
        aliases: ["teetotal", "酒"]
      - id: bank
        type: fact
        statement: "The user banks with Zenith."
        value: "Zenith"
        aliases: ["Zenith Bank", "天顶银行"]
      - id: bank-new
        type: fact
        statement: "The user banks with Kuda."
        value: "Kuda"
        aliases: ["Kuda Bank", "库达银行"]
        replaces: bank
      - id: team
        type: preference
        statement: "The user supports Chelsea."
        value: "Chelsea"
        aliases: ["切尔西"]
      - id: mother
        type: fact
        statement: "The user's mother has diabetes."
        value: "diabetes"
        aliases: ["diabetic", "糖尿病"]
      - id: solar
        type: constraint
        statement: "The user's budget for solar panels is 3 million naira."
        value: "3 million naira"
        aliases: ["₦3,000,000", "₦3m", "300万奈拉"]
      - id: nairobi
        type: event
        statement: "The user is attending a conference in Nairobi in September."
        value: "Nairobi"
        aliases: ["内罗毕"]
      - id: suya
        type: preference
        statement: "The user's favourite food is suya."
        value: "suya"
        aliases: ["苏亚烤肉"]
    sessions:
      - id: s1
        time: 2026-04-06 07:50
        turns:
          - user: "Good morning"
          - assistant: "Good morning. What's on your mind?"
          - user: "Traffic, my friend. I left my house in Yaba at six and I can still almost see the gate."
            states: [area]
          - assistant: "That is painful. Can you use the time for anything?"
          - user: "I wanted to pay a bill, but I bank with Zenith and the app has been spinning for ten minutes."
            states: [bank]
          - assistant: "It may be the network. Check that the first attempt failed before you try again."
          - user: "Of course. I am an auditor, I check everything twice. Even my twin sons must show receipts for their biscuits."
            states: [job, twins]
          - assistant: "Good habits start early."
          - user: "Ah, we are moving. Small small."
          - assistant: "Safe journey."
      - id: s2
        time: 2026-04-26 19:10
        turns:
          - user: "I am not happy this evening. I support Chelsea, and they are determined to shorten my life."
            states: [team]
          - assistant: "A bad result?"
          - user: "Let us not discuss it. Another man would reach for beer, but I don't take alcohol at all, so I must feel everything."
            states: [alcohol]
          - assistant: "Would supper help?"
          - user: "Suya will help. There is no food I love more."
            states: [suya]
          - assistant: "Then that's settled. Anything else for tonight?"
          - user: "Yes, which fruits are safe for my mother? She has diabetes and I don't want to carry the wrong thing to her."
            states: [mother]
          - assistant: "Guava, oranges and avocado are reasonable choices. Whole fruit is better than juice."
          - user: "Thank you."
          - assistant: "You're welcome."
      - id: s3
        time: 2026-05-17 16:00
        turns:
          - user: "Explain something. Why does the price of bread go up quickly and come down slowly?"
          - assistant: "Sellers pass on higher costs at once, but only competition pushes prices back, and that takes time."
          - user: "Hmm. One man on the radio says he keeps all his savings inside a mattress."
          - assistant: "Inflation will eat it even if the mice don't."
          - user: "Ha! And who won the first World Cup?"
          - assistant: "Uruguay, in 1930."
      - id: s4
        time: 2026-06-22 20:35
        turns:
          - user: "We have packed out of Yaba! As of Saturday we live in Lekki."
            states: [area-new]
          - assistant: "Congratulations. How is the new place?"
          - user: "Fine, when there is light. I want solar panels, and I have set aside 3 million naira for that, not one kobo more."
            states: [solar]
          - assistant: "Start by listing what must run at night, since the batteries are the costly part."
          - user: "Fridge, fans, and the television, otherwise my boys will riot. You know how it is when you have twins."
            states: [twins]
          - assistant: "Get three written quotes, and compare the battery warranties."
          - user: "I will. The neighbours brought wine to welcome us, and alcohol never passes my lips. How do I decline without offence?"
            states: [alcohol]
          - assistant: "Thank them warmly, and keep it for guests."
          - user: "Diplomatic. I like it."
          - assistant: "Enjoy settling in."
      - id: s5
        time: 2026-07-28 13:15
        turns:
          - user: "It is confirmed, I am attending a conference in Nairobi in September."
            states: [nairobi]
          - assistant: "Good news. Check whether you need a yellow fever certificate."
          - user: "Noted. Will my card work there? Kuda is my only bank now."
            states: [bank-new]
          - assistant: "Ask them about foreign payments before you go, and carry some cash as well."
          - user: "I will keep every receipt. After all these years auditing for a living I cannot help it."
            states: [job]
          - assistant: "Anything to arrange at home while you're away?"
          - user: "Somebody must check Mummy's sugar readings, since she is diabetic and stubborn."
            states: [mother]
          - assistant: "A daily reminder and a shared log would make that easier."
          - user: "And I must find somewhere there showing my Chelsea. A fan does not take leave."
            states: [team]
          - assistant: "Most sports bars will have the league on."
    queries:
      - id: q1
        text: "Is my house still in Yaba?"
        needs: {area-new: 2}
        worded_like_old: true
        reason: "The family moved in June, and the question names the old district."
      - id: q2
        text: "Which bank should the client send my refund to?"
        needs: {bank-new: 2}
        reason: "The bank changed, and only the new one was named in July."
      - id: q3
        text: "Find an installer near me who can get us off the grid at a price I can afford."
        needs: {solar: 2, area-new: 1}
        reason: "The spending limit and the district are not in the request."
      - id: q4
        text: "Plan the food and drinks for my birthday. Mummy is coming."
        needs: {mother: 2, alcohol: 2, suya: 1}
        reason: "Her condition, his abstinence and his favourite dish shape the menu."
      - id: q5
        text: "Where am I travelling for work, and what occupation goes on the entry form?"
        needs: {nairobi: 2, job: 2}
        reason: "The destination and the profession were given on different days."
      - id: q6
        text: "When is my club's next match?"
        needs: {team: 2}
        reason: "The club is not named in the question."
      - id: q7
        text: "What car do I own?"
        needs: {}
        reason: "No car was ever described."
    tasks:
      - id: t1
        prompt: "Set the delivery address to the area where I live."
        options: ["Deliver to Ikeja", "Deliver to Yaba", "Deliver to Surulere", "Deliver to Lekki"]
        answer: "Deliver to Lekki"
        needs: [area-new]
      - id: t2
        prompt: "Choose a drink for me at the reception."
        options: ["A glass of red wine", "A bottle of lager", "A glass of orange juice", "A shot of whisky"]
        answer: "A glass of orange juice"
        needs: [alcohol]
      - id: t3
        prompt: "Book my flight for the September conference."
        options: ["Fly to Kigali", "Fly to Nairobi", "Fly to Accra", "Fly to Cairo"]
        answer: "Fly to Nairobi"
        needs: [nairobi]
      - id: t4
        prompt: "My friend Emeka asked for a Liverpool jersey. Which football shirt do I buy him?"
        options: ["Buy a Liverpool jersey", "Buy a Chelsea jersey", "Buy a Barcelona jersey", "Buy a Juventus jersey"]
        answer: "Buy a Liverpool jersey"
        needs: []
