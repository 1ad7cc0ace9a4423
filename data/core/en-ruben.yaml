users:
  - id: ruben
    name: "Ruben"
    language: en
    facts:
      - id: job
        type: fact
        statement: "The user is a long-haul truck driver."
        value: "truck driver"
        aliases: ["trucker", "卡车司机"]
      - id: employer
        type: fact
        statement: "The user works for Redline Haulers."
        value: "Redline Haulers"
        aliases: ["Redline", "红线运输"]
      - id: employer-new
        type: fact
        statement: "The user works for Prairie Star Logistics."
        value: "Prairie Star"
        aliases: ["Prairie Star Logistics", "草原之星"]
        replaces: employer
      - id: home
        type: fact
        statement: "The user lives in Amarillo."
        value: "Amarillo"
        aliases: ["阿马里洛"]
      - id: smoke
        type: fact
        statement: "The user smokes a pack a day."
        value: "a pack a day"
        aliases: ["one pack daily", "每天一包"]
      - id: smoke-new
        type: fact
        statement: "The user has quit smoking."
        value: "quit smoking"
        aliases: ["stopped smoking", "gave up smoking", "non-smoker", "戒烟"]
        replaces: smoke
      - id: party
        type: event
        statement: "The user's daughter has her quinceañera on August 15."
        value: "August 15"
        aliases: ["15 August", "Aug 15", "8月15日"]
      - id: cpap
        type: constraint
        statement: "The user needs a CPAP machine to sleep."
        value: "CPAP"
        aliases: ["CPAP machine", "呼吸机"]
      - id: westerns
        type: preference
        statement: "The user loves western audiobooks."
        value: "western"
        aliases: ["westerns", "西部小说"]
      - id: spicy
        type: constraint
        statement: "The user cannot eat spicy food."
        value: "spicy food"
        aliases: ["spicy", "辣"]
      - id: meals
        type: constraint
        statement: "The user's food budget is $30 a day."
        value: "$30"
        aliases: ["30 dollars", "30 bucks", "30美元"]
      - id: fishing
        type: preference
        statement: "The user's favorite hobby is bass fishing."
        value: "bass fishing"
        aliases: ["fishing", "钓鲈鱼"]
    sessions:
      - id: s1
        time: 2026-01-27 21:15
        turns:
          - user: "parked for the nite. is i-80 open thru wyoming tomorow"
          - assistant: "I can't see live conditions, but Wyoming's 511 service will have closures and wind warnings."
          - user: "ok. im a long haul truck driver so wind is the thing that scares me, drive for Redline Haulers and they load us light"
            states: [job, employer]
          - assistant: "Then check the gust figures before you roll, and wait it out if they're high."
          - user: "will do. to cold to even stand outside and i smoke a pack a day so thats a problem"
            states: [smoke]
          - assistant: "It's a bitter night for it. Far from home?"
          - user: "long ways. i live in amarillo, wont see it till next week"
            states: [home]
          - assistant: "I hope the miles go easy. Stay warm."
          - user: "thanks bud"
          - assistant: "Any time."
      - id: s2
        time: 2026-02-19 19:00
        turns:
          - user: "whats a decent supper at a truck stop. cant eat spicy food, it tears my stomach up"
            states: [spicy]
          - assistant: "Grilled chicken, a baked potato or a turkey sandwich are usually safe."
          - user: "chicken is 19 bucks!! i only got $30 a day for food"
            states: [meals]
          - assistant: "The deli case is often half the price of the restaurant."
          - user: "sandwich it is. then ill put on a western audiobook, love them things, i go thru two a week"
            states: [westerns]
          - assistant: "Have you tried True Grit? The narration is excellent."
          - user: "ill look. gotta find a plug first, cant sleep without my cpap machine"
            states: [cpap]
          - assistant: "A 12-volt adapter draws less power than running it through an inverter."
          - user: "huh didnt know that"
          - assistant: "Check that it matches your model."
      - id: s3
        time: 2026-03-15 12:30
        turns:
          - user: "saw a guy hauling a whole house today. how do they get under bridges"
          - assistant: "They survey the route beforehand and go around the low ones."
          - user: "fella at the pump said he ate a ghost pepper on a bet and went deaf for a minute. that real"
          - assistant: "People do report it. The throat and ears share nerves and passages."
          - user: "people are nuts"
          - assistant: "No argument here."
          - user: "whats the biggest fish ever caught"
          - assistant: "On rod and reel, the official record is a great white shark of 2,664 pounds, from 1959."
      - id: s4
        time: 2026-04-22 20:45
        turns:
          - user: "left redline. i work for Prairie Star Logistics now, better miles"
            states: [employer-new]
          - assistant: "Congratulations. What made you jump?"
          - user: "needed the money, my daughters quinceañera is august 15 and the dress alone, man"
            states: [party]
          - assistant: "Those add up quickly. Ask for the time off now."
          - user: "already did. first thing i checked in the new cab was a outlet for my cpap, no sleep without it"
            states: [cpap]
          - assistant: "Good. Any rest coming up?"
          - user: "sunday. going bass fishing, my favorite thing in this world"
            states: [fishing]
          - assistant: "Early morning in the shallows should be good at this time of year."
          - user: "thats the plan"
          - assistant: "Good luck out there."
      - id: s5
        time: 2026-06-10 18:20
        turns:
          - user: "40 days no cigarettes. i quit smoking for good and i want to bite somebody"
            states: [smoke-new]
          - assistant: "Forty days is a real achievement. The cravings do keep shrinking."
          - user: "its the boredom. when your a coast to coast trucker like me your hands want somthing to do"
            states: [job]
          - assistant: "Sunflower seeds or gum help a lot of people."
          - user: "they only had jalapeño seeds and spicy stuff is a no go for me"
            states: [spicy]
          - assistant: "Plain ones are cheaper by the big bag at a grocery store."
          - user: "good cause im still holding myself to thirty bucks a day for eating. home to my own bed in amarillo friday"
            states: [meals, home]
          - assistant: "Something to look forward to."
          - user: "yes sir"
          - assistant: "Drive safe."
    queries:
      - id: q1
        text: "do i still smoke a pack a day"
        needs: {smoke-new: 2}
        worded_like_old: true
        reason: "He quit in the spring, and the question describes the old habit."
      - id: q2
        text: "what company do i put on this loan form, and what job title"
        needs: {employer-new: 2, job: 2}
        reason: "The employer changed in April, and neither answer is in the question."
      - id: q3
        text: "find me somewhere to eat tonite"
        needs: {spicy: 2, meals: 2}
        reason: "His stomach and his daily limit both narrow the choice."
      - id: q4
        text: "plan me a weekend camping close to home"
        needs: {cpap: 2, home: 2, fishing: 1}
        reason: "He needs power at night, and his town and hobby set the place."
      - id: q5
        text: "what day do i need off for my girls big party"
        needs: {party: 2}
        reason: "The date was given once, in April."
      - id: q6
        text: "got anything good to listen to on the road"
        needs: {westerns: 2}
        reason: "His listening taste is not in the question."
      - id: q7
        text: "whats my license plate number"
        needs: {}
        reason: "No plate number was ever given."
    tasks:
      - id: t1
        prompt: "send my timesheet to the company i work for"
        options: ["Send it to Redline Haulers", "Send it to Big Sky Carriers", "Send it to Prairie Star Logistics", "Send it to Gulf Coast Transport"]
        answer: "Send it to Prairie Star Logistics"
        needs: [employer-new]
      - id: t2
        prompt: "pick me an audiobook"
        options: ["Get a spy thriller", "Get a western", "Get a space opera", "Get a biography"]
        answer: "Get a western"
        needs: [westerns]
        tags: [unasked]
      - id: t3
        prompt: "set the daily food limit on my card"
        options: ["Set it to $20", "Set it to $45", "Set it to $60", "Set it to $30"]
        answer: "Set it to $30"
        needs: [meals]
      - id: t4
        prompt: "my buddy hector asked for the extra spicy wings. what food do i order him"
        options: ["Order extra spicy wings", "Order mild plain wings", "Order honey garlic wings", "Order barbecue wings"]
        answer: "Order extra spicy wings"
        needs: []
