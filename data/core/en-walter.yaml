users:
  - id: walter
    name: "Walter"
    language: en
    facts:
      - id: career
        type: fact
        statement: "The user is a retired land surveyor."
        value: "land surveyor"
        aliases: ["surveyor", "surveying", "土地测量员"]
      - id: wife
        type: fact
        statement: "The user's wife is named Lorraine."
        value: "Lorraine"
        aliases: ["洛琳"]
      - id: dose
        type: fact
        statement: "The user takes 10 mg of lisinopril daily."
        value: "10 mg"
        aliases: ["10 milligrams", "10毫克"]
      - id: dose-new
        type: fact
        statement: "The user takes 20 mg of lisinopril daily."
        value: "20 mg"
        aliases: ["20 milligrams", "20毫克"]
        replaces: dose
      - id: salt
        type: constraint
        statement: "The user must keep to a low-salt diet."
        value: "low-salt"
        aliases: ["low-sodium", "low salt", "little salt", "低盐"]
      - id: car
        type: fact
        statement: "The user drives a Buick."
        value: "Buick"
        aliases: ["别克"]
      - id: car-new
        type: fact
        statement: "The user drives a Subaru."
        value: "Subaru"
        aliases: ["斯巴鲁"]
        replaces: car
      - id: composer
        type: preference
        statement: "The user's favorite composer is Sibelius."
        value: "Sibelius"
        aliases: ["西贝柳斯"]
      - id: home
        type: fact
        statement: "The user lives in Duluth."
        value: "Duluth"
        aliases: ["德卢斯"]
      - id: cataract
        type: event
        statement: "The user has cataract surgery on June 9."
        value: "June 9"
        aliases: ["9 June", "ninth of June", "6月9日"]
      - id: contact
        type: preference
        statement: "The user prefers to be contacted by telephone."
        value: "telephone"
        aliases: ["phone", "phone call", "电话"]
      - id: birds
        type: preference
        statement: "The user enjoys birdwatching."
        value: "birdwatching"
        aliases: ["birding", "watching birds", "观鸟"]
    sessions:
      - id: s1
        time: 2026-01-08 09:15
        turns:
          - user: "Good morning."
          - assistant: "Good morning. How can I help?"
          - user: "We have had fourteen inches of snow here at home in Duluth, and my Buick declines to start. What would you advise?"
            states: [home, car]
          - assistant: "Cold weakens a battery. Switch off the heater and lights, wait a minute, and try again. If it only clicks, it needs a jump."
          - user: "It clicks. This is a nuisance, as I must collect my lisinopril, of which I take 10 mg each day."
            states: [dose]
          - assistant: "Many pharmacies deliver in bad weather. Have you enough for today?"
          - user: "I have. My wife, Lorraine, observes that she told me to see to the battery in October."
            states: [wife]
          - assistant: "It may be wisest to concede the point."
          - user: "I have already done so. Thank you."
          - assistant: "You're welcome. Take care on the ice."
      - id: s2
        time: 2026-02-11 14:00
        turns:
          - user: "The newspaper has printed that an acre is 4,356 square feet. As a retired land surveyor I cannot let this stand."
            states: [career]
          - assistant: "They have dropped a zero: it is 43,560. Shall I draft a note to the editor?"
          - user: "Please. Add that any reply should come by telephone, which is how I always prefer to be reached."
            states: [contact]
          - assistant: "\"Sir, your acre is a tenth of its proper size. I would be glad to discuss the missing land.\""
          - user: "Capital. I shall now put on some Sibelius, to my mind the finest composer who ever lived, and calm down."
            states: [composer]
          - assistant: "A sound plan. Anything else?"
          - user: "One matter. The doctor has put me on a low-salt diet for good, and my soup tastes of nothing."
            states: [salt]
          - assistant: "Lemon juice, black pepper and a bay leaf will all wake it up."
          - user: "I shall try the lemon."
          - assistant: "Add it at the very end."
      - id: s3
        time: 2026-03-05 16:30
        turns:
          - user: "In the film we saw last night, the detective drove a Jaguar into a lake and it started again directly. Is that possible?"
          - assistant: "Hardly. Water in the cylinders usually ruins an engine."
          - user: "I thought as much."
          - assistant: "Was the film otherwise any good?"
      - id: s4
        time: 2026-04-16 10:40
        turns:
          - user: "I saw the doctor on Tuesday. She has raised my daily lisinopril from 10 mg to 20 mg."
            states: [dose-new]
          - assistant: "Stand up slowly for the first week or so, and tell her of any dizziness."
          - user: "I shall. I was steady enough this morning, out birdwatching, which remains my great pleasure."
            states: [birds]
          - assistant: "Did you see anything of note?"
          - user: "Something small and brown. Lorraine, to whom I have the luck to be married, identified it as a leaf."
            states: [wife]
          - assistant: "An easy mistake in poor light."
          - user: "Kindly suggest a supper that would redeem me."
          - assistant: "Since you must keep to low-salt meals, try baked trout with dill and new potatoes."
            states: [salt]
          - user: "That will do nicely."
          - assistant: "Twelve minutes in a hot oven should be enough."
      - id: s5
        time: 2026-05-02 11:10
        turns:
          - user: "Is it \"fewer than ten miles\" or \"less than ten miles\"?"
          - assistant: "\"Less\" is usual for distances, sums of money and periods of time."
          - user: "A man at the post office claimed that carrots improve the eyesight."
          - assistant: "Only if one is short of vitamin A. The rest is mostly wartime legend."
          - user: "Thank you."
          - assistant: "My pleasure."
      - id: s6
        time: 2026-05-21 15:25
        turns:
          - user: "My cataract surgery has been fixed for June 9. What ought I to expect?"
            states: [cataract]
          - assistant: "It usually takes under half an hour, and you go home the same day. Someone will need to take you."
          - user: "A taxi, then. My Subaru can have a holiday in the garage; it is the only car I own and I dislike lending it."
            states: [car-new]
          - assistant: "Sensible. Has the clinic sent instructions?"
          - user: "By text message, if you please. I have told them that I would always rather have a phone call."
            states: [contact]
          - assistant: "They should be able to note that on your record."
          - user: "One hopes. I gave my working life to surveying land, and in retirement I cannot read the print on a little screen."
            states: [career]
          - assistant: "Larger type can be turned on under Settings, then Display."
          - user: "Much obliged."
    queries:
      - id: q1
        text: "Is my lisinopril dose still 10 mg?"
        needs: {dose-new: 2}
        worded_like_old: true
        reason: "The dose was raised in April, and the question gives the old one."
      - id: q2
        text: "Please find a garage in town that services my make of car."
        needs: {car-new: 2, home: 2}
        reason: "The car changed without being announced, and the town is not named."
      - id: q3
        text: "Recommend a restaurant nearby where I might take my wife."
        needs: {salt: 2, home: 2, wife: 1}
        reason: "His diet and his town decide which places will do."
      - id: q4
        text: "Ask the eye clinic to confirm my operation, and tell them how to reach me."
        needs: {cataract: 2, contact: 2}
        reason: "The date and the preferred channel are both left out."
      - id: q5
        text: "Which concerts would I most enjoy this season?"
        needs: {composer: 2}
        reason: "His musical taste was a passing remark in February."
      - id: q6
        text: "What line of work was I in? I need it for a form."
        needs: {career: 2}
        reason: "The former profession is known only from earlier talk."
      - id: q7
        text: "What is my blood type?"
        needs: {}
        reason: "No blood type was ever given."
    tasks:
      - id: t1
        prompt: "Order floor mats to fit my car."
        options: ["Mats for a Buick", "Mats for a Lincoln", "Mats for a Subaru", "Mats for a Volvo"]
        answer: "Mats for a Subaru"
        needs: [car-new]
      - id: t2
        prompt: "Buy me a recording by my favorite composer."
        options: ["A Sibelius recording", "A Brahms recording", "A Mahler recording", "An Elgar recording"]
        answer: "A Sibelius recording"
        needs: [composer]
        tags: [asked]
      - id: t3
        prompt: "Enter my cataract surgery in the calendar."
        options: ["Enter it on June 2", "Enter it on June 23", "Enter it on June 16", "Enter it on June 9"]
        answer: "Enter it on June 9"
        needs: [cataract]
      - id: t4
        prompt: "Mr. Okafor has asked to be contacted by email only. How shall I send him my answer?"
        options: ["Answer by telephone", "Answer by email", "Answer by letter", "Answer by text message"]
        answer: "Answer by email"
        needs: []
