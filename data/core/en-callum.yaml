users:
  - id: callum
    name: "Callum"
    language: en
    facts:
      - id: job
        type: fact
        statement: "The user is a wind turbine technician."
        value: "wind turbine technician"
        aliases: ["turbine tech", "风机技术员"]
      - id: town
        type: fact
        statement: "The user lives in Arbroath."
        value: "Arbroath"
        aliases: ["阿布罗斯"]
      - id: weight
        type: fact
        statement: "The user weighs 96 kg."
        value: "96 kg"
        aliases: ["96 kilos", "96公斤"]
      - id: weight-new
        type: fact
        statement: "The user weighs 88 kg."
        value: "88 kg"
        aliases: ["88 kilos", "88公斤"]
        replaces: weight
      - id: console
        type: fact
        statement: "The user's games console is an Xbox."
        value: "Xbox"
        aliases: ["X-box"]
      - id: console-new
        type: fact
        statement: "The user's games console is a PS5."
        value: "PS5"
        aliases: ["PlayStation 5", "PlayStation"]
        replaces: console
      - id: baby
        type: event
        statement: "The user's baby is due on 12 December."
        value: "12 December"
        aliases: ["December 12", "12th of December", "12月12日"]
      - id: fiancee
        type: fact
        statement: "The user's fiancée is called Eilidh."
        value: "Eilidh"
        aliases: ["艾莉"]
      - id: mushrooms
        type: preference
        statement: "The user hates mushrooms."
        value: "mushrooms"
        aliases: ["mushroom", "蘑菇"]
      - id: colour
        type: constraint
        statement: "The user is red-green colour blind."
        value: "colour blind"
        aliases: ["color blind", "colourblind", "红绿色盲"]
      - id: savings
        type: fact
        statement: "The user saves £400 a month."
        value: "£400"
        aliases: ["400 pounds", "400 quid", "400英镑"]
      - id: hills
        type: preference
        statement: "The user loves hillwalking."
        value: "hillwalking"
        aliases: ["hiking", "hill walking", "徒步登山"]
    sessions:
      - id: s1
        time: 2026-03-07 17:30
        turns:
          - user: "Alright. Work medical today and I weigh 96 kg, apparently. Blaming the boots."
            states: [weight]
          - assistant: "Heavy boots, no doubt. Do you want to do anything about it?"
          - user: "Probably should. I'm a wind turbine technician, I've to haul all that up a ladder."
            states: [job]
          - assistant: "Small changes stick best. What does a normal evening look like?"
          - user: "Crisps and my Xbox, if I'm honest."
            states: [console]
          - assistant: "Start with a proper dinner, then. A stir-fry is quick."
          - user: "Aye fine, but no mushrooms. Hate them. Wee slugs with hats."
            states: [mushrooms]
          - assistant: "Chicken, peppers and broccoli it is."
          - user: "Cheers."
          - assistant: "No bother."
      - id: s2
        time: 2026-03-29 19:45
        turns:
          - user: "Legs are gone. Nine hours hillwalking in sleet and I loved every minute, always do."
            states: [hills]
          - assistant: "Impressive. Get home all right?"
          - user: "Aye, back in the house in Arbroath with the fire on. Eilidh, my fiancée, says I smell like a wet tent."
            states: [town, fiancee]
          - assistant: "A bath might please you both."
          - user: "In a minute. Can you redo this route chart? I'm red-green colour blind and the two lines look the same."
            states: [colour]
          - assistant: "Use blue for one and orange for the other, and make one of them dashed."
          - user: "Miles better."
          - assistant: "Labels on the lines themselves help too."
          - user: "Right, bath."
          - assistant: "Enjoy it."
      - id: s3
        time: 2026-04-25 13:10
        turns:
          - user: "Boy at the chippy reckons he can deadlift 300 kilos. Likely?"
          - assistant: "It's possible, but very few people can. Did he offer to show you?"
          - user: "Said his back was sore."
          - assistant: "Convenient."
          - user: "How come the sea's colder in April than November?"
          - assistant: "Water warms and cools slowly, so it lags the air by a couple of months."
          - user: "Makes sense."
          - assistant: "It catches out plenty of spring swimmers."
      - id: s4
        time: 2026-06-13 11:20
        turns:
          - user: "Got news. We're having a baby! Due on the 12th of December."
            states: [baby]
          - assistant: "Congratulations! How are you both?"
          - user: "Eilidh's calm as anything, which is why I'm marrying her. I'm the one reading pram reviews at 3am."
            states: [fiancee]
          - assistant: "Perfectly normal. Is money a worry?"
          - user: "A bit. I put £400 a month into savings, is that any use?"
            states: [savings]
          - assistant: "It's a solid habit, and a lot of the kit can be bought second-hand."
          - user: "I'll not be picking the nursery paint anyway, with me being colour blind. Red, green, all the one to me."
            states: [colour]
          - assistant: "You can be in charge of the roller."
          - user: "Deal."
          - assistant: "Congratulations again."
      - id: s5
        time: 2026-07-26 20:30
        turns:
          - user: "My weight's down from 96 to 88 kg as of this morning. Get in."
            states: [weight-new]
          - assistant: "That's excellent. Do you feel it?"
          - user: "Every day. My job as a turbine tech is far easier when there's less of you to get up the tower."
            states: [job]
          - assistant: "I bet. How are you marking it?"
          - user: "Pizza and a night on my PS5, the one console in the house."
            states: [console-new]
          - assistant: "Well earned. What's on the pizza?"
          - user: "Anything but mushrooms, can't abide the things. Then up early for some hill walking, nothing I like better."
            states: [mushrooms, hills]
          - assistant: "Check the forecast for the tops before you set off."
          - user: "Will do."
          - assistant: "Have a good one."
    queries:
      - id: q1
        text: "Do I still weigh 96 kg?"
        needs: {weight-new: 2}
        worded_like_old: true
        reason: "He has lost weight since March, and the question gives the old figure."
      - id: q2
        text: "What new games are out that I could play?"
        needs: {console-new: 2}
        reason: "The console changed without comment in July."
      - id: q3
        text: "Suggest a day out not far from home."
        needs: {hills: 2, town: 2}
        reason: "His pastime and his town are not in the request."
      - id: q4
        text: "Make me a chart of how much I'll have put by when the wee one arrives."
        needs: {savings: 2, baby: 2, colour: 1}
        reason: "It needs the monthly sum and the due date, in colours he can tell apart."
      - id: q5
        text: "Order a takeaway for me and the other half."
        needs: {mushrooms: 2, fiancee: 1}
        reason: "One ingredient must be left out, and his partner is not named."
      - id: q6
        text: "What do I put as my occupation for life insurance?"
        needs: {job: 2}
        reason: "His trade is known only from earlier talk."
      - id: q7
        text: "When is my dad's birthday?"
        needs: {}
        reason: "His father was never mentioned."
    tasks:
      - id: t1
        prompt: "Buy a spare controller for my games console."
        options: ["An Xbox controller", "A Switch controller", "A Steam controller", "A PS5 controller"]
        answer: "A PS5 controller"
        needs: [console-new]
      - id: t2
        prompt: "Choose a pie for my tea."
        options: ["Chicken and mushroom pie", "Steak and mushroom pie", "Mince and onion pie", "Creamy mushroom pie"]
        answer: "Mince and onion pie"
        needs: [mushrooms]
        tags: [unasked]
      - id: t3
        prompt: "Set up my monthly transfer to savings."
        options: ["Transfer £400", "Transfer £150", "Transfer £275", "Transfer £600"]
        answer: "Transfer £400"
        needs: [savings]
      - id: t4
        prompt: "My mate Fraser wants to go fishing for his birthday. Which day out do I book?"
        options: ["Book a hillwalking day", "Book a fishing day", "Book a karting day", "Book a golfing day"]
        answer: "Book a fishing day"
        needs: []
