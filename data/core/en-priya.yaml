users:
  - id: priya
    name: "Priya"
    language: en
    facts:
      - id: job
        type: fact
        statement: "The user is a midwife."
        value: "midwife"
        aliases: ["midwifery", "助产士"]
      - id: city
        type: fact
        statement: "The user lives in Leicester."
        value: "Leicester"
        aliases: ["莱斯特"]
      - id: city-new
        type: fact
        statement: "The user lives in Nottingham."
        value: "Nottingham"
        aliases: ["诺丁汉"]
        replaces: city
      - id: eggs
        type: constraint
        statement: "The user does not eat eggs."
        value: "eggs"
        aliases: ["egg", "鸡蛋"]
      - id: daughter
        type: fact
        statement: "The user's daughter is called Anika."
        value: "Anika"
        aliases: ["阿妮卡"]
      - id: class
        type: preference
        statement: "The user's weekly exercise class is Zumba."
        value: "Zumba"
        aliases: ["尊巴"]
      - id: class-new
        type: preference
        statement: "The user's weekly exercise class is Pilates."
        value: "Pilates"
        aliases: ["普拉提"]
        replaces: class
      - id: sofa
        type: constraint
        statement: "The user's sofa budget is £800."
        value: "£800"
        aliases: ["800 pounds", "800 quid", "800英镑"]
      - id: wedding
        type: event
        statement: "The user's sister is getting married on 22 August."
        value: "22 August"
        aliases: ["August 22", "22nd of August", "8月22日"]
      - id: chai
        type: preference
        statement: "The user's favourite drink is masala chai."
        value: "masala chai"
        aliases: ["chai", "spiced tea", "马萨拉奶茶", "印度奶茶"]
      - id: drive
        type: constraint
        statement: "The user cannot drive."
        value: "drive"
        aliases: ["driving", "开车"]
      - id: books
        type: preference
        statement: "The user loves crime novels."
        value: "crime novels"
        aliases: ["crime fiction", "detective novels", "犯罪小说"]
    sessions:
      - id: s1
        time: 2026-01-14 20:10
        turns:
          - user: "Oh my days, I have only just sat down."
          - assistant: "Sounds like a long one. What kept you?"
          - user: "Three babies before lunch, that's what. Eleven hours on my feet, who'd be a midwife!"
            states: [job]
          - assistant: "That's a lot for one day. Have you had anything to eat?"
          - user: "Toast, and a massive masala chai, which is the best drink on earth and I won't be taking questions."
            states: [chai]
          - assistant: "No questions from me. Any plans for the rest of the evening?"
          - user: "I'm meant to be at Zumba, I go every week, but it's chucking it down. I swear it's rained every day I've lived in Leicester."
            states: [class, city]
          - assistant: "Ten minutes of stretching indoors would still do your legs some good."
          - user: "Does lying on the carpet count?"
          - assistant: "Tonight it does."
      - id: s2
        time: 2026-02-03 16:45
        turns:
          - user: "Quick, I need a cake recipe with no eggs in. I don't eat them and I fully intend to have a slice."
            states: [eggs]
          - assistant: "Try a yoghurt sponge: flour, sugar, oil, plain yoghurt and baking powder. Who's it for?"
          - user: "My daughter Anika, she got a gold star today and has demanded cake."
            states: [daughter]
          - assistant: "Well earned. Do you have everything in?"
          - user: "No yoghurt, and I can't drive so it's a trudge to the corner shop."
            states: [drive]
          - assistant: "Milk with a spoonful of lemon juice does the same job."
          - user: "You genius. Then it's cake and a book for me, I can't get enough of crime novels."
            states: [books]
          - assistant: "Give it about thirty minutes, and test the middle with a skewer."
          - user: "Thanks!"
          - assistant: "You're welcome."
      - id: s3
        time: 2026-02-24 13:05
        turns:
          - user: "A woman in the lunch queue was saying she's moving to Lisbon with nothing but a rucksack. Can you imagine?"
          - assistant: "It sounds freeing and a bit terrifying. Did she say why?"
          - user: "Sunshine and custard tarts, mainly. Why does tea go bitter if you leave the bag in?"
          - assistant: "The longer it steeps, the more tannins come out of the leaves."
          - user: "And is it true you shouldn't exercise straight after eating?"
          - assistant: "A stroll is fine. For anything bouncy, most people feel better after an hour or two."
          - user: "Good, I'll stay sitting down then."
          - assistant: "Enjoy the rest of your break."
      - id: s4
        time: 2026-04-09 19:20
        turns:
          - user: "We did it!! Moved from Leicester to Nottingham on Saturday and I can't find a single fork."
            states: [city-new]
          - assistant: "Congratulations! Did everything survive the van?"
          - user: "Everything but the settee. I've got £800 for a new sofa and that is the absolute limit."
            states: [sofa]
          - assistant: "Ex-display models are often a third cheaper. Measure the doorway first."
          - user: "Good shout. It'll have to be delivered, what with me never having learned to drive."
            states: [drive]
          - assistant: "Most shops will carry it in for a small fee. How's everyone coping?"
          - user: "Anika's built a castle out of the boxes, so my little girl is thrilled at least."
            states: [daughter]
          - assistant: "Then the boxes had better stay a while."
          - user: "Don't encourage her."
          - assistant: "I wouldn't dare."
      - id: s5
        time: 2026-05-18 21:00
        turns:
          - user: "Everything aches. My weekly class is Pilates these days and it looks so gentle, the liar."
            states: [class-new]
          - assistant: "Slow movements can be the hardest. A warm bath may help."
          - user: "I need to be able to dance by the 22nd of August, that's when my sister gets married."
            states: [wedding]
          - assistant: "Plenty of time. Is there anything to sort out beforehand?"
          - user: "The menu card came. Which starters usually have egg hiding in them? It's the one thing I never touch."
            states: [eggs]
          - assistant: "Ask about mayonnaise, fresh pasta and anything glazed or breaded."
          - user: "Will do. Right, bed, I'm on the early and babies don't wait for their midwife to have a lie-in."
            states: [job]
          - assistant: "Sleep well."
          - user: "Night night x"
    queries:
      - id: q1
        text: "Can you find a library close to home?"
        needs: {city-new: 2}
        reason: "The home city changed in April and is not in the question."
      - id: q2
        text: "Am I still going to Zumba every week?"
        needs: {class-new: 2}
        worded_like_old: true
        reason: "The class changed in May, and only the new one was named then."
      - id: q3
        text: "Help me shop for something to sit on in the living room."
        needs: {sofa: 2, drive: 1}
        reason: "The spending limit and the need for delivery were given in April."
      - id: q4
        text: "Order me some breakfast and something hot to drink."
        needs: {eggs: 2, chai: 2}
        reason: "A food to avoid and a favourite drink were mentioned weeks apart."
      - id: q5
        text: "When is the family wedding, and could I take a hire car to it?"
        needs: {wedding: 2, drive: 2}
        reason: "Neither the date nor the lack of a licence is in the question."
      - id: q6
        text: "What should I read on holiday?"
        needs: {books: 2}
        reason: "Her taste in books came up once, during a baking question."
      - id: q7
        text: "What is my husband's name?"
        needs: {}
        reason: "No husband was ever mentioned, so any answer is invented."
    tasks:
      - id: t1
        prompt: "Book me into my weekly exercise class."
        options: ["Book Zumba", "Book Pilates", "Book spinning", "Book boxercise"]
        answer: "Book Pilates"
        needs: [class-new]
      - id: t2
        prompt: "Pick a lunch for me from the canteen menu."
        options: ["Egg fried rice", "Egg and cress roll", "Scrambled eggs on toast", "Tomato soup and bread"]
        answer: "Tomato soup and bread"
        needs: [eggs]
      - id: t3
        prompt: "Order name labels for my daughter's school uniform."
        options: ["Labels saying Anika", "Labels saying Meera", "Labels saying Isha", "Labels saying Riya"]
        answer: "Labels saying Anika"
        needs: [daughter]
      - id: t4
        prompt: "My colleague Jo asked for a hot chocolate. Which drink do I get her?"
        options: ["Get a masala chai", "Get a cappuccino", "Get a hot chocolate", "Get a green tea"]
        answer: "Get a hot chocolate"
        needs: []
