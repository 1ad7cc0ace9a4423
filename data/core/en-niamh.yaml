users:
  - id: niamh
    name: "Niamh"
    language: en
    facts:
      - id: course
        type: fact
        statement: "The user studies marine biology."
        value: "marine biology"
        aliases: ["marine science", "海洋生物学"]
      - id: diet
        type: preference
        statement: "The user is pescatarian."
        value: "pescatarian"
        aliases: ["pescetarian", "鱼素"]
      - id: diet-new
        type: preference
        statement: "The user is vegan."
        value: "vegan"
        aliases: ["plant-based", "纯素"]
        replaces: diet
      - id: phone
        type: fact
        statement: "The user's phone is an iPhone 12."
        value: "iPhone 12"
        aliases: ["苹果12"]
      - id: phone-new
        type: fact
        statement: "The user's phone is a Nokia G42."
        value: "Nokia G42"
        aliases: ["Nokia", "诺基亚G42"]
        replaces: phone
      - id: fiddle
        type: preference
        statement: "The user plays the fiddle."
        value: "fiddle"
        aliases: ["violin", "小提琴"]
      - id: groceries
        type: constraint
        statement: "The user's grocery budget is €45 a week."
        value: "€45"
        aliases: ["45 euro", "45 euros", "45欧元"]
      - id: thesis
        type: event
        statement: "The user's thesis is due on 8 May."
        value: "8 May"
        aliases: ["May 8", "8th of May", "5月8日"]
      - id: brother
        type: fact
        statement: "The user's brother lives in Perth."
        value: "Perth"
        aliases: ["珀斯"]
      - id: penicillin
        type: constraint
        statement: "The user is allergic to penicillin."
        value: "penicillin"
        aliases: ["青霉素", "盘尼西林"]
      - id: town
        type: fact
        statement: "The user lives in Galway."
        value: "Galway"
        aliases: ["戈尔韦"]
      - id: horror
        type: preference
        statement: "The user hates horror films."
        value: "horror films"
        aliases: ["horror movies", "horror", "scary films", "恐怖片"]
    sessions:
      - id: s1
        time: 2026-01-19 18:20
        turns:
          - user: "Heya. What can I make with half an onion and no will to live"
          - assistant: "That depends on what else is in the cupboard. Any limits?"
          - user: "I'm pescatarian, and I've only €45 a week for groceries so nothing notiony."
            states: [diet, groceries]
          - assistant: "Fry the onion, add tinned tomatoes and toss it through pasta."
          - user: "Grand. I study marine biology so I've been on a beach counting limpets since eight and I can't feel my hands."
            states: [course]
          - assistant: "Warm them slowly, and keep them away from the hob for now."
          - user: "Send it in one message will you, my iPhone 12 dies the second it gets cold."
            states: [phone]
          - assistant: "Onion five minutes, tomatoes ten, pasta in, pepper on top."
          - user: "Thanks!"
          - assistant: "You're welcome."
      - id: s2
        time: 2026-02-09 11:05
        turns:
          - user: "My throat is in ribbons. Going to the doctor at two, what do I need to tell her?"
          - assistant: "How long you've had it, whether there's a fever, and any reactions to medicines."
          - user: "Oh right, I'm allergic to penicillin. Came up like a raspberry the one time."
            states: [penicillin]
          - assistant: "Say that first, before anything is prescribed."
          - user: "It's the damp. Living in Galway is like living inside a wet sock."
            states: [town]
          - assistant: "Rest and warm drinks will help in the meantime."
          - user: "Can't rest, the thesis is due on the 8th of May and I have a title and nothing else. Well I can still play my fiddle, that's a great way of avoiding it."
            states: [thesis, fiddle]
          - assistant: "Take today off, then try two hundred words tomorrow."
          - user: "Ugh fine"
          - assistant: "Feel better soon."
      - id: s3
        time: 2026-03-01 22:30
        turns:
          - user: "Settle an argument. Is a Jaffa Cake a cake or a biscuit?"
          - assistant: "A cake, according to a UK tax tribunal in 1991."
          - user: "HA. Also some lad on the bus said he lives on nothing but steak. Would you not get scurvy?"
          - assistant: "It's a real risk over time, as meat has very little vitamin C."
          - user: "He did look a bit grey. What's the best thing to do with a wet phone, rice?"
          - assistant: "Rice does little. Switch it off and leave it somewhere airy."
          - user: "The more you know"
          - assistant: "Happy to referee any time."
      - id: s4
        time: 2026-03-24 20:15
        turns:
          - user: "Big news, I'm not pescatarian any more, I've gone fully vegan. Three weeks in!"
            states: [diet-new]
          - assistant: "Well done. Look into a B12 supplement. How are you finding it?"
          - user: "Lentils are cheap thank God, seeing as the weekly food shop still has to come in under forty-five euro."
            states: [groceries]
          - assistant: "Dried ones are cheaper again."
          - user: "What time is it in Perth? My brother lives out there and I want to ring him and be smug."
            states: [brother]
          - assistant: "A little after four in the morning. Perhaps wait."
          - user: "Ah he'd deserve it. Give me something to watch instead, but no horror films, I hate them with my whole heart."
            states: [horror]
          - assistant: "Paddington 2 is about as safe as it gets."
          - user: "Sold"
          - assistant: "Enjoy it."
      - id: s5
        time: 2026-04-21 15:50
        turns:
          - user: "How do I get photos off my Nokia G42? It's my phone now and I still can't find anything on it."
            states: [phone-new]
          - assistant: "Plug it into a computer, pull down the notification and choose File transfer."
          - user: "Got them. Four hundred pictures of seaweed, that's a marine biology degree for you, don't ever do what I'm doing."
            states: [course]
          - assistant: "Do they need sorting?"
          - user: "They need a miracle. How should I plan the next while?"
          - assistant: "Your thesis is due on 8 May, so aim for a full draft a week before and keep the rest for figures."
            states: [thesis]
          - user: "Okay. If I get a chapter done I'm allowed bring my fiddle to the pub and play a few tunes."
            states: [fiddle]
          - assistant: "A fair bargain."
          - user: "Wish me luck"
          - assistant: "Good luck!"
    queries:
      - id: q1
        text: "Am I still pescatarian, for this dinner RSVP?"
        needs: {diet-new: 2}
        worded_like_old: true
        reason: "Her diet changed in March, and the question uses the old word."
      - id: q2
        text: "Find me a screen protector that fits."
        needs: {phone-new: 2}
        reason: "She has a different handset since April and does not name it."
      - id: q3
        text: "Plan my meals and shopping for next week."
        needs: {diet-new: 2, groceries: 2}
        reason: "The plan must fit her present diet and her weekly limit."
      - id: q4
        text: "Register me with a local GP and list anything they should know."
        needs: {penicillin: 2, town: 2}
        reason: "The drug allergy and the town were mentioned in February."
      - id: q5
        text: "What's on in the cinema near me that I'd actually like?"
        needs: {horror: 2, town: 1}
        reason: "A hated genre must be left out, and the town sets the listings."
      - id: q6
        text: "How long have I left before the big college deadline?"
        needs: {thesis: 2}
        reason: "The due date is not in the question."
      - id: q7
        text: "What's my housemate's name again?"
        needs: {}
        reason: "No housemate was ever mentioned."
    tasks:
      - id: t1
        prompt: "Order a case for my phone."
        options: ["A case for a Nokia G42", "A case for an iPhone 12", "A case for a Pixel 8", "A case for a Galaxy A54"]
        answer: "A case for a Nokia G42"
        needs: [phone-new]
      - id: t2
        prompt: "Which city do I address my brother's parcel to?"
        options: ["Address it to Boston", "Address it to Calgary", "Address it to Perth", "Address it to Dubai"]
        answer: "Address it to Perth"
        needs: [brother]
      - id: t3
        prompt: "Get me new strings for the instrument I play."
        options: ["Get harp strings", "Get fiddle strings", "Get guitar strings", "Get mandolin strings"]
        answer: "Get fiddle strings"
        needs: [fiddle]
        tags: [asked]
      - id: t4
        prompt: "Aoife wants a ham toastie brought back from the cafe. What food do I order for her?"
        options: ["Order a vegan wrap", "Order a tuna roll", "Order a cheese scone", "Order a ham toastie"]
        answer: "Order a ham toastie"
        needs: []
