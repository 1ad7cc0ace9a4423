users:
  - id: bronwyn
    name: "Bronwyn"
    language: en
    facts:
      - id: farm
        type: fact
        statement: "The user runs a sheep farm."
        value: "sheep farm"
        aliases: ["sheep farmer", "farms sheep", "牧羊场"]
      - id: dog
        type: fact
        statement: "The user's dog is called Tui."
        value: "Tui"
        aliases: ["图伊"]
      - id: internet
        type: fact
        statement: "The user's internet provider is Spark."
        value: "Spark"
        aliases: ["斯帕克"]
      - id: internet-new
        type: fact
        statement: "The user's internet provider is Starlink."
        value: "Starlink"
        aliases: ["星链"]
        replaces: internet
      - id: gluten
        type: constraint
        statement: "The user cannot eat gluten."
        value: "gluten"
        aliases: ["gluten-free", "coeliac", "麸质"]
      - id: lift
        type: constraint
        statement: "The user must not lift more than 15 kg."
        value: "15 kg"
        aliases: ["15 kilos", "15 kilograms", "15公斤"]
      - id: choir
        type: fact
        statement: "The user's choir practice is on Tuesdays."
        value: "Tuesdays"
        aliases: ["Tuesday", "周二", "星期二"]
      - id: choir-new
        type: fact
        statement: "The user's choir practice is on Thursdays."
        value: "Thursdays"
        aliases: ["Thursday", "周四", "星期四"]
        replaces: choir
      - id: son
        type: fact
        statement: "The user's son lives in Dunedin."
        value: "Dunedin"
        aliases: ["但尼丁", "达尼丁"]
      - id: anniversary
        type: event
        statement: "The user's wedding anniversary is on 3 October."
        value: "3 October"
        aliases: ["October 3", "3rd of October", "10月3日"]
      - id: dahlias
        type: preference
        statement: "The user loves growing dahlias."
        value: "dahlias"
        aliases: ["dahlia", "大丽花"]
      - id: coriander
        type: preference
        statement: "The user dislikes coriander."
        value: "coriander"
        aliases: ["cilantro", "香菜"]
    sessions:
      - id: s1
        time: 2026-05-04 06:30
        turns:
          - user: "Morning. Frost on everything. Is this getting through? Our internet's with Spark and it drops out if a cloud goes past."
            states: [internet]
          - assistant: "Loud and clear. What do you need?"
          - user: "A job list for the week. I run a sheep farm, so assume it's mostly fences."
            states: [farm]
          - assistant: "Fences first while it's dry, then troughs, then paperwork when the weather turns."
          - user: "Leave Tuesday night clear, that's choir practice every week."
            states: [choir]
          - assistant: "Done. Anything else?"
          - user: "Put down flea stuff for my dog. Tui's been scratching all night."
            states: [dog]
          - assistant: "Added. Wash the bedding at the same time or they'll be back."
          - user: "Righto."
          - assistant: "Have a good day out there."
      - id: s2
        time: 2026-05-27 17:45
        turns:
          - user: "Back from the physio. I'm not to lift more than 15 kg, and she says that's for keeps."
            states: [lift]
          - assistant: "That will take some adjusting. A sack barrow and smaller bags would be a start."
          - user: "Spose so. Need a feed now. Something quick, no gluten as it makes me crook, and no coriander because I can't stand it."
            states: [gluten, coriander]
          - assistant: "Baked potato with cheese and whatever greens you have?"
          - user: "That'll do. When do I dig up tubers? Growing dahlias is the one thing I do purely for love."
            states: [dahlias]
          - assistant: "Once frost has blackened the tops. Store them somewhere dry and dark."
          - user: "This weekend then."
          - assistant: "Label them as you go. They all look alike by spring."
          - user: "Cheers."
          - assistant: "No trouble."
      - id: s3
        time: 2026-06-14 20:00
        turns:
          - user: "Bloke on the telly's milking camels. Is there money in that?"
          - assistant: "The milk sells for a lot, but camels give little and cost plenty to keep."
          - user: "Thought so. What's a nine letter word for stubborn?"
          - assistant: "Obstinate."
          - user: "Fits."
          - assistant: "Glad to hear it."
      - id: s4
        time: 2026-07-08 12:20
        turns:
          - user: "Ditched Spark. We're on Starlink for internet now and I can actually load the forecast."
            states: [internet-new]
          - assistant: "That must be a relief. Tried a video call?"
          - user: "Rang my son last night, he lives in Dunedin. Saw his face move for once."
            states: [son]
          - assistant: "Lovely. How did it go?"
          - user: "Good, till Tui barked through the second half. That dog of mine hates a screen."
            states: [dog]
          - assistant: "Headphones might keep the peace."
          - user: "Might. What size bags should I order the chaff in?"
          - assistant: "You mustn't lift over 15 kg, so ask for the ten-kilo bags."
            states: [lift]
          - user: "Good thinking."
          - assistant: "It's worth asking the driver to stack them, too."
      - id: s5
        time: 2026-07-30 21:10
        turns:
          - user: "Why do dogs turn round before they lie down?"
          - assistant: "Probably an old habit of flattening grass and checking the surroundings."
          - user: "Huh. Night."
          - assistant: "Good night."
      - id: s6
        time: 2026-08-19 18:40
        turns:
          - user: "Can't chat long. Choir practice is Thursdays and I haven't looked at the music."
            states: [choir-new]
          - assistant: "What can I do quickly?"
          - user: "Ideas for our wedding anniversary, it's the 3rd of October. Can't go far, you don't leave a sheep farm in spring when you're the one running it."
            states: [anniversary, farm]
          - assistant: "A long lunch somewhere close, or a hamper on a hilltop?"
          - user: "Hamper. Has to be gluten-free or I can't eat it."
            states: [gluten]
          - assistant: "Cold chicken, potato salad, good cheese and a pavlova."
          - user: "Now you're talking."
          - assistant: "Pack the cream separately."
    queries:
      - id: q1
        text: "Is choir practice still on Tuesdays?"
        needs: {choir-new: 2}
        worded_like_old: true
        reason: "The night changed, and only the new one was said in August."
      - id: q2
        text: "The connection's down. Who do I ring?"
        needs: {internet-new: 2}
        reason: "She switched provider in July and does not name it."
      - id: q3
        text: "Give me a curry recipe I can actually eat."
        needs: {gluten: 2, coriander: 2}
        reason: "One ingredient makes her ill and she dislikes another."
      - id: q4
        text: "What equipment would make the heavy jobs at work easier on me?"
        needs: {lift: 2, farm: 1}
        reason: "The weight limit and the kind of work are not in the question."
      - id: q5
        text: "Plan a trip to see my boy, but not over our special day."
        needs: {son: 2, anniversary: 2}
        reason: "His city and the anniversary date were given weeks apart."
      - id: q6
        text: "What should I order from the garden catalogue?"
        needs: {dahlias: 2}
        reason: "Her favourite plant came up once, in May."
      - id: q7
        text: "What make is my tractor?"
        needs: {}
        reason: "No tractor was ever mentioned."
    tasks:
      - id: t1
        prompt: "Put my weekly choir practice in the calendar."
        options: ["Repeat on Tuesdays", "Repeat on Thursdays", "Repeat on Mondays", "Repeat on Fridays"]
        answer: "Repeat on Thursdays"
        needs: [choir-new]
      - id: t2
        prompt: "Book a lunch on the day of our wedding anniversary."
        options: ["Book 26 September", "Book 10 October", "Book 24 October", "Book 3 October"]
        answer: "Book 3 October"
        needs: [anniversary]
      - id: t3
        prompt: "Book me a bus to the city where my son lives."
        options: ["A bus to Nelson", "A bus to Timaru", "A bus to Dunedin", "A bus to Picton"]
        answer: "A bus to Dunedin"
        needs: [son]
      - id: t4
        prompt: "My neighbour asked me to pick up tulip bulbs for her garden. Which do I buy?"
        options: ["Buy tulips", "Buy dahlias", "Buy irises", "Buy daffodils"]
        answer: "Buy tulips"
        needs: []
