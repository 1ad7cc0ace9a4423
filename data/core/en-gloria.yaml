users:
  - id: gloria
    name: "Gloria"
    language: en
    facts:
      - id: grade
        type: fact
        statement: "The user teaches third grade."
        value: "third grade"
        aliases: ["3rd grade", "third graders", "三年级"]
      - id: grade-new
        type: fact
        statement: "The user teaches fifth grade."
        value: "fifth grade"
        aliases: ["5th grade", "fifth graders", "五年级"]
        replaces: grade
      - id: city
        type: fact
        statement: "The user lives in Savannah."
        value: "Savannah"
        aliases: ["萨凡纳"]
      - id: quilt
        type: preference
        statement: "The user loves quilting."
        value: "quilting"
        aliases: ["quilts", "拼布", "绗缝"]
      - id: bees
        type: constraint
        statement: "The user is allergic to bee stings."
        value: "bee stings"
        aliases: ["bee sting", "bees", "蜂蜇"]
      - id: grandson
        type: fact
        statement: "The user's grandson is named Micah."
        value: "Micah"
        aliases: ["迈卡"]
      - id: drink
        type: preference
        statement: "The user's usual drink is sweet tea."
        value: "sweet tea"
        aliases: ["甜茶"]
      - id: drink-new
        type: preference
        statement: "The user's usual drink is sparkling water."
        value: "sparkling water"
        aliases: ["seltzer", "fizzy water", "气泡水"]
        replaces: drink
      - id: night
        type: constraint
        statement: "The user cannot drive after dark."
        value: "after dark"
        aliases: ["at night", "夜间", "天黑后"]
      - id: reunion
        type: event
        statement: "The user's family reunion is on October 17."
        value: "October 17"
        aliases: ["17 October", "10月17日"]
      - id: supplies
        type: constraint
        statement: "The user's classroom supply budget is $250 a year."
        value: "$250"
        aliases: ["250 dollars", "250美元"]
      - id: parrot
        type: fact
        statement: "The user has a parrot named Deacon."
        value: "Deacon"
        aliases: ["迪肯"]
    sessions:
      - id: s1
        time: 2026-04-13 16:20
        turns:
          - user: "Honey, I am worn slap out. I teach third grade and today somebody brought a live frog in his lunchbox."
            states: [grade]
          - assistant: "Oh my. Is the frog all right?"
          - user: "The frog is fine, it's me you should worry about. I'm on the porch with my sweet tea, same as every day of my life."
            states: [drink]
          - assistant: "That sounds like the right treatment."
          - user: "It would be if not for the pollen. I love living in Savannah but the whole town's turned yellow."
            states: [city]
          - assistant: "Rinsing your face when you come in helps more than you'd think."
          - user: "Oh Lord, something's buzzing. I'm allergic to bee stings so I am going INSIDE."
            states: [bees]
          - assistant: "Good idea. Move calmly and don't swat."
          - user: "Safe!"
          - assistant: "Glad to hear it."
      - id: s2
        time: 2026-05-09 10:05
        turns:
          - user: "Good morning!"
          - assistant: "Good morning. What are you up to?"
          - user: "Quilting, which I love better than just about anything. This one's for my grandson Micah and it's got rockets on it."
            states: [quilt, grandson]
          - assistant: "What a present. How far along is it?"
          - user: "I'd be further if my parrot would quit stealing the thimble. Deacon, I can SEE you."
            states: [parrot]
          - assistant: "A lidded tin might defeat him."
          - user: "There's a fabric sale tonight at eight, but I can't drive after dark, my eyes won't have it."
            states: [night]
          - assistant: "Ask whether they'll honor the prices in the afternoon. Shops often do."
          - user: "Well aren't you clever."
          - assistant: "It never hurts to ask."
      - id: s3
        time: 2026-06-12 14:30
        turns:
          - user: "The lady in this book I'm reading keeps six goats and drinks champagne for breakfast. Is that any way to live?"
          - assistant: "It seems to be working for her. Do the goats get any?"
          - user: "Not so far. Now why do my biscuits come out flat some days?"
          - assistant: "Usually warm butter or old baking powder."
          - user: "And is it true a parakeet can learn a hundred words?"
          - assistant: "Some learn many more, though most manage only a few."
          - user: "Well I never."
          - assistant: "They're smarter than they look."
      - id: s4
        time: 2026-08-05 18:15
        turns:
          - user: "They've gone and moved me from third grade to fifth grade! I teach the big kids now, Lord help me."
            states: [grade-new]
          - assistant: "That's quite a change. What do you need for the room?"
          - user: "Everything, and I get $250 a year for classroom supplies. That's it, that's the whole pot."
            states: [supplies]
          - assistant: "Buy pencils and notebooks in the sales, and ask the library about discarded books."
          - user: "I'll hang up one of my own quilts for color. Making them is my joy so I've plenty to spare."
            states: [quilt]
          - assistant: "That will warm the place up."
          - user: "They want open house to run till nine, too."
          - assistant: "Since you can't drive after dark, it would be worth arranging a ride home now."
            states: [night]
          - user: "I'll ask around."
          - assistant: "Someone is bound to be going your way."
      - id: s5
        time: 2026-09-06 15:00
        turns:
          - user: "It's settled, our family reunion is October 17 and I got volunteered to make the list."
            states: [reunion]
          - assistant: "Let's start with drinks and shade."
          - user: "Put down a case of sparkling water, that's all I drink these days."
            states: [drink-new]
          - assistant: "Done. Indoors or out?"
          - user: "Out, but away from the flower beds. One bee sting and I'm in an ambulance with this allergy."
            states: [bees]
          - assistant: "Keep the food covered and any emergency medicine within reach. Games?"
          - user: "Sack races. Micah will want to win, that grandbaby of mine is a terror of a boy."
            states: [grandson]
          - assistant: "I'll add ribbons for everyone, just in case."
          - user: "Bless you."
    queries:
      - id: q1
        text: "Do I still teach third grade?"
        needs: {grade-new: 2}
        worded_like_old: true
        reason: "She was moved to another grade in August."
      - id: q2
        text: "Add what I like to drink to the grocery order."
        needs: {drink-new: 2}
        reason: "Her usual drink changed, and only the new one was named."
      - id: q3
        text: "What should I buy for my classroom this year?"
        needs: {supplies: 2, grade-new: 1}
        reason: "The money available and the pupils' age decide the list."
      - id: q4
        text: "Find a craft group around here that I could get to on my own."
        needs: {quilt: 2, night: 2, city: 1}
        reason: "Her craft, her limit on driving and her town all matter."
      - id: q5
        text: "When's the big get-together with my kin, and what should I be careful of outdoors?"
        needs: {reunion: 2, bees: 2}
        reason: "The date and the allergy are not in the question."
      - id: q6
        text: "Write a note for the pet sitter."
        needs: {parrot: 2}
        reason: "The kind of pet and its name were said once, in May."
      - id: q7
        text: "What's the name of my church?"
        needs: {}
        reason: "No church was ever mentioned."
    tasks:
      - id: t1
        prompt: "Order math workbooks for the grade I teach."
        options: ["Fifth grade workbooks", "Third grade workbooks", "First grade workbooks", "Fourth grade workbooks"]
        answer: "Fifth grade workbooks"
        needs: [grade-new]
      - id: t2
        prompt: "Which time should I drive myself to the store?"
        options: ["Drive at midnight", "Drive at noon", "Drive late at night", "Drive after sunset"]
        answer: "Drive at noon"
        needs: [night]
      - id: t3
        prompt: "Have my grandson's name stitched on his backpack."
        options: ["Stitch Caleb", "Stitch Jonah", "Stitch Micah", "Stitch Isaiah"]
        answer: "Stitch Micah"
        needs: [grandson]
      - id: t4
        prompt: "The plumber said he'd love a black coffee. What drink do I bring him?"
        options: ["Bring sparkling water", "Bring orange juice", "Bring root beer", "Bring black coffee"]
        answer: "Bring black coffee"
        needs: []
