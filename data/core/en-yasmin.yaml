users:
  - id: yasmin
    name: "Yasmin"
    language: en
    facts:
      - id: job
        type: fact
        statement: "The user is a freelance illustrator."
        value: "illustrator"
        aliases: ["illustration", "插画师"]
      - id: rate
        type: fact
        statement: "The user charges $70 an hour."
        value: "$70"
        aliases: ["70 dollars", "70澳元"]
      - id: rate-new
        type: fact
        statement: "The user charges $95 an hour."
        value: "$95"
        aliases: ["95 dollars", "95澳元"]
        replaces: rate
      - id: studio
        type: fact
        statement: "The user's studio is in Fitzroy."
        value: "Fitzroy"
        aliases: ["菲茨罗伊"]
      - id: studio-new
        type: fact
        statement: "The user's studio is in Footscray."
        value: "Footscray"
        aliases: ["富茨克雷"]
        replaces: studio
      - id: halal
        type: constraint
        statement: "The user eats only halal food."
        value: "halal"
        aliases: ["清真"]
      - id: rabbit
        type: fact
        statement: "The user's rabbit is called Miso."
        value: "Miso"
        aliases: ["味噌"]
      - id: scent
        type: constraint
        statement: "The user gets migraines from perfume."
        value: "perfume"
        aliases: ["fragrance", "scent", "香水"]
      - id: show
        type: event
        statement: "The user's exhibition opens on 25 September."
        value: "25 September"
        aliases: ["September 25", "25th of September", "9月25日"]
      - id: colour
        type: preference
        statement: "The user's favourite colour is mustard yellow."
        value: "mustard yellow"
        aliases: ["mustard", "芥末黄"]
      - id: hand
        type: fact
        statement: "The user is left-handed."
        value: "left-handed"
        aliases: ["lefty", "leftie", "左撇子"]
      - id: father
        type: fact
        statement: "The user's father lives in Beirut."
        value: "Beirut"
        aliases: ["贝鲁特"]
    sessions:
      - id: s1
        time: 2026-05-05 11:15
        turns:
          - user: "ok I need a grown-up. How do I tell a client that \"one tiny tweak\" number nine isn't free"
          - assistant: "Kindly and with a number attached. What's the arrangement?"
          - user: "I'm a freelance illustrator and I charge $70 an hour, which they seem to think is a suggestion"
            states: [job, rate]
          - assistant: "Try: \"Happy to make this change. We've used the included rounds, so I'll bill it at my usual rate.\""
          - user: "oh that's so calm. I could never"
          - assistant: "You can paste it, which is nearly the same."
          - user: "sent!! now hiding in my studio in Fitzroy with ink all up my arm, the curse of being left-handed"
            states: [studio, hand]
          - assistant: "A scrap of paper under your wrist stops most smudges."
          - user: "Thanks!"
          - assistant: "You're welcome."
      - id: s2
        time: 2026-05-28 20:40
        turns:
          - user: "what a DAY. someone on the tram was drenched in perfume and that always gives me a migraine"
            states: [scent]
          - assistant: "I'm sorry. Is it easing?"
          - user: "mostly. lying on the floor with Miso, my rabbit, who is eating the rug in solidarity"
            states: [rabbit]
          - assistant: "Swap the rug for some hay if you can. Have you eaten?"
          - user: "no. ideas for delivery? has to be halal, I don't eat anything that isn't"
            states: [halal]
          - assistant: "Lentil soup and flatbread would be gentle."
          - user: "yes. soup, and my mustard yellow blanket. best colour in the world, I'd have everything in it"
            states: [colour]
          - assistant: "Dim the screen too, and have some water."
          - user: "ok mum"
          - assistant: "Rest well."
      - id: s3
        time: 2026-06-17 23:05
        turns:
          - user: "did Van Gogh really only sell one painting"
          - assistant: "That's the legend, but he sold or traded a few."
          - user: "comforting either way. and someone just paid millions for a banana taped to a wall"
          - assistant: "About six million US dollars, in 2024."
          - user: "I'm going to bed"
          - assistant: "Understandable. Good night."
      - id: s4
        time: 2026-07-14 14:25
        turns:
          - user: "moved my studio from Fitzroy to Footscray! it has a WINDOW"
            states: [studio-new]
          - assistant: "Luxury. How's the light?"
          - user: "gorgeous. the last tenant left a reed diffuser though, straight in the bin, fragrance equals migraine for me"
            states: [scent]
          - assistant: "Air the room for a day or two. What else does it need?"
          - user: "scissors that work for a leftie like me, and a desk"
            states: [hand]
          - assistant: "Art suppliers usually stock those. Try a second-hand office shop for the desk."
          - user: "I gave my dad a video tour, all the way to Beirut where he lives, and he only asked about the locks"
            states: [father]
          - assistant: "That's affection, in its way."
          - user: "it really is"
          - assistant: "Enjoy the new space."
      - id: s5
        time: 2026-08-02 09:50
        turns:
          - user: "is it grey or gray"
          - assistant: "Grey in Australia and Britain, gray in the US."
          - user: "ta"
          - assistant: "Any time."
      - id: s6
        time: 2026-08-24 16:00
        turns:
          - user: "it's official, my exhibition opens on 25 September and I feel sick"
            states: [show]
          - assistant: "That's wonderful, and the nerves are normal. What's left to do?"
          - user: "a bio. why is it so hard to write \"I do freelance illustration for a living\" without apologising"
            states: [job]
          - assistant: "Say what you make and who it's for, then stop."
          - user: "also a quote just got accepted with no haggling. $95 an hour is my rate now and nobody fainted"
            states: [rate-new]
          - assistant: "Good for you. Is there food at the opening?"
          - user: "maybe? what should I tell the caterer"
          - assistant: "You eat only halal, so ask for that across the whole menu and you can enjoy your own party."
            states: [halal]
          - user: "genius"
          - assistant: "Ask for things people can hold in one hand."
    queries:
      - id: q1
        text: "Is my studio still in Fitzroy?"
        needs: {studio-new: 2}
        worded_like_old: true
        reason: "The studio moved in July, and the question names the old suburb."
      - id: q2
        text: "Draft a quote for ten hours of my work."
        needs: {rate-new: 2, job: 1}
        reason: "The rate changed in August and is not in the request."
      - id: q3
        text: "Find somewhere for lunch near where I work."
        needs: {halal: 2, studio-new: 2}
        reason: "It depends on her diet and on where the studio is now."
      - id: q4
        text: "A friend wants gift ideas for me. What should she get or avoid?"
        needs: {colour: 2, scent: 2, hand: 1}
        reason: "A favourite colour, a migraine trigger and her handedness all bear on it."
      - id: q5
        text: "Write Dad an invitation to my big night and tell me where he'd fly from."
        needs: {show: 2, father: 2}
        reason: "The opening date and his city were given on different days."
      - id: q6
        text: "Who needs feeding at home if I go away?"
        needs: {rabbit: 2}
        reason: "The pet was mentioned once, in May."
      - id: q7
        text: "Which drawing tablet do I own?"
        needs: {}
        reason: "She never mentioned a tablet."
    tasks:
      - id: t1
        prompt: "Fill in my hourly rate on this invoice."
        options: ["Bill $70 an hour", "Bill $95 an hour", "Bill $55 an hour", "Bill $120 an hour"]
        answer: "Bill $95 an hour"
        needs: [rate-new]
      - id: t2
        prompt: "Order me a scarf in my favourite colour."
        options: ["A forest green scarf", "A dusty pink scarf", "A navy blue scarf", "A mustard yellow scarf"]
        answer: "A mustard yellow scarf"
        needs: [colour]
        tags: [asked]
      - id: t3
        prompt: "Put my exhibition's opening date on the flyer."
        options: ["Print 25 September", "Print 11 September", "Print 2 October", "Print 16 October"]
        answer: "Print 25 September"
        needs: [show]
      - id: t4
        prompt: "The client's brief says the cover must be teal. Which colour do I use?"
        options: ["Use mustard yellow", "Use coral", "Use teal", "Use lavender"]
        answer: "Use teal"
        needs: []
