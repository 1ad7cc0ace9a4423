users:
  - id: dez
    name: "Dez"
    language: en
    facts:
      - id: work
        type: fact
        statement: "The user works at Casa Lupe."
        value: "Casa Lupe"
        aliases: ["卢佩之家"]
      - id: work-new
        type: fact
        statement: "The user works at the Copper Skillet."
        value: "Copper Skillet"
        aliases: ["铜煎锅"]
        replaces: work
      - id: shellfish
        type: constraint
        statement: "The user is allergic to shellfish."
        value: "shellfish"
        aliases: ["shrimp", "crab", "贝类", "甲壳类"]
      - id: cat
        type: fact
        statement: "The user's cat is named Brisket."
        value: "Brisket"
        aliases: ["布里斯基特"]
      - id: rent
        type: fact
        statement: "The user's rent is $950 a month."
        value: "$950"
        aliases: ["950 dollars", "950 bucks", "950美元"]
      - id: rent-new
        type: fact
        statement: "The user's rent is $1,075 a month."
        value: "$1,075"
        aliases: ["1075 dollars", "1075 bucks", "1075美元"]
        replaces: rent
      - id: dayoff
        type: constraint
        statement: "The user's only day off is Monday."
        value: "Monday"
        aliases: ["Mondays", "周一", "星期一"]
      - id: coffee
        type: preference
        statement: "The user always drinks cold brew."
        value: "cold brew"
        aliases: ["cold-brew coffee", "冷萃咖啡"]
      - id: city
        type: fact
        statement: "The user lives in Tucson."
        value: "Tucson"
        aliases: ["图森"]
      - id: exam
        type: event
        statement: "The user's food safety exam is on July 13."
        value: "July 13"
        aliases: ["13 July", "7月13日"]
      - id: short
        type: preference
        statement: "The user prefers short answers."
        value: "short answers"
        aliases: ["brief replies", "concise answers", "简短回答"]
      - id: bike
        type: fact
        statement: "The user commutes by bicycle."
        value: "bicycle"
        aliases: ["bike", "cycling", "自行车"]
    sessions:
      - id: s1
        time: 2026-03-02 23:40
        turns:
          - user: "yo"
          - assistant: "Hello! How has your evening been, and what can I do for you? I can help with all sorts of things."
          - user: "too many words. short answers with me, always"
            states: [short]
          - assistant: "Got it."
          - user: "just got home from my job at casa lupe. burned my thumb. ice or no"
            states: [work]
          - assistant: "No ice. Cool running water, twenty minutes."
          - user: "k. cant miss shifts, rent is $950 a month and my cat brisket eats like a linebacker"
            states: [rent, cat]
          - assistant: "Cover it loosely. Get it seen if the blister is large."
          - user: "its small"
          - assistant: "Should heal in a week or so."
      - id: s2
        time: 2026-03-23 12:15
        turns:
          - user: "how long is leftover rice good"
          - assistant: "A few days, if it was chilled quickly."
          - user: "cool. somebody gave me shrimp fried rice tho and im allergic to shellfish so nvm"
            states: [shellfish]
          - assistant: "Right, don't touch it."
          - user: "monday is my one day off and im spending it hungry"
            states: [dayoff]
          - assistant: "Quesadilla. Five minutes."
          - user: "yeah ok. that and a cold brew, only thing i ever drink"
            states: [coffee]
          - assistant: "Anything else?"
          - user: "91 degrees in march. why do i live in tucson"
            states: [city]
          - assistant: "Good sunsets."
      - id: s3
        time: 2026-04-20 01:05
        turns:
          - user: "cant sleep. that show where the chef screams at everybody, is it fake"
          - assistant: "Heavily edited, at least."
          - user: "guy on it paid 4000 a month for a closet in new york"
          - assistant: "Sadly believable."
          - user: "could a lobster live forever"
          - assistant: "No. Molting wears them out in the end."
          - user: "dark"
          - assistant: "You asked."
      - id: s4
        time: 2026-05-11 14:30
        turns:
          - user: "quit casa lupe. im at the copper skillet now, started last week"
            states: [work-new]
          - assistant: "Congrats. How is it?"
          - user: "fine. i bike to work every day and theres one evil hill. got a flat on it yesterday"
            states: [bike]
          - assistant: "Patch or new tube?"
          - user: "tube. what do i check first"
          - assistant: "Run a cloth inside the tire to find the thorn."
          - user: "found it. brisket is sitting on the wheel now, most useless cat i ever owned"
            states: [cat]
          - assistant: "Supervising."
          - user: "lol. see thats what i like, brief replies every time"
            states: [short]
          - assistant: "Will do."
      - id: s5
        time: 2026-06-15 13:00
        turns:
          - user: "signed the lease. rent is $1,075 a month from here on. robbery"
            states: [rent-new]
          - assistant: "Ouch."
          - user: "also my food safety exam is july 13. quiz me"
            states: [exam]
          - assistant: "Safe internal temperature for chicken?"
          - user: "165"
          - assistant: "Correct. Name a major allergen."
          - user: "shellfish. easy, thats the one that puts me in the ER"
            states: [shellfish]
          - assistant: "Correct. More tomorrow?"
          - user: "nah next week. i work every day but monday"
            states: [dayoff]
          - assistant: "See you then."
    queries:
      - id: q1
        text: "am i still working at casa lupe"
        needs: {work-new: 2}
        worded_like_old: true
        reason: "He changed restaurants in May, and the question names the old one."
      - id: q2
        text: "how much do i set aside for the landlord"
        needs: {rent-new: 2}
        reason: "The amount changed in June without the old one being named."
      - id: q3
        text: "find me a vet nearby and a day i can go"
        needs: {city: 2, dayoff: 2, cat: 1}
        reason: "The town, the free day and the pet all come from earlier talk."
      - id: q4
        text: "order me dinner and a drink from the seafood spot"
        needs: {shellfish: 2, coffee: 1}
        reason: "The allergy makes part of the menu dangerous, and he has a usual drink."
      - id: q5
        text: "make me a study plan up to the test"
        needs: {exam: 2, dayoff: 1}
        reason: "The plan depends on the exam date and his one free day."
      - id: q6
        text: "what gear would make getting to work easier"
        needs: {bike: 2}
        reason: "How he travels was said once, while fixing a flat."
      - id: q7
        text: "whats my shoe size"
        needs: {}
        reason: "He never gave a shoe size."
    tasks:
      - id: t1
        prompt: "put the place i work on this credit application"
        options: ["Write Casa Lupe", "Write the Blue Mesa", "Write Tony's Grill", "Write the Copper Skillet"]
        answer: "Write the Copper Skillet"
        needs: [work-new]
      - id: t2
        prompt: "pick my tacos"
        options: ["Shrimp tacos", "Chicken tacos", "Crab tacos", "Lobster tacos"]
        answer: "Chicken tacos"
        needs: [shellfish]
      - id: t3
        prompt: "book a haircut on my day off"
        options: ["Book it for Monday", "Book it for Wednesday", "Book it for Friday", "Book it for Sunday"]
        answer: "Book it for Monday"
        needs: [dayoff]
      - id: t4
        prompt: "delivery guy asked for a lemonade. what drink do i hand him"
        options: ["Hand him a cold brew", "Hand him a cola", "Hand him a lemonade", "Hand him an iced tea"]
        answer: "Hand him a lemonade"
        needs: []
