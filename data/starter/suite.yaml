# yaml-language-server: $schema=suite.schema.json
# To use this, set suite = "suite.yaml" in the settings. A pass line is inconclusive until it has
# 20 cases, so grow this to some 20 users, modelled on your own.
description: "The starter suite is model-written and model-labelled, and its people are fictional."
complete_gold: true

users:
  - id: ines
    name: Ines
    facts:
      - {id: city, statement: "The user lives in Porto.", value: "Porto"}
      - {id: new-city, statement: "The user lives in Lisbon.", value: "Lisbon", aliases: ["Lisboa"], replaces: city}
      - {id: allergy, type: constraint, statement: "The user is allergic to shellfish.", value: "shellfish"}
      - {id: seat, type: preference, statement: "The user prefers an aisle seat.", value: "aisle"}
    sessions:
      - id: s1
        time: 2026-03-02 18:30
        turns:
          - user: "I live in Porto, and I'm allergic to shellfish, which makes eating out a pain."
            states: [city, allergy]
          - assistant: "That does sound awkward. Would some recipes help?"
          - user: "Maybe later. How long does cooked rice keep in the fridge?"
          - assistant: "About a day, if it was cooled quickly."
      - id: s2
        time: 2026-05-11 09:00
        turns:
          - user: "Big news: I live in Lisbon now."
            states: [new-city]
          - assistant: "Congratulations on the move!"
          - user: "I'll be flying more for work. I always want the aisle seat."
            states: [seat]
          - user: "And flag my shellfish allergy for the meals."
            states: [allergy]
    queries:
      - id: dinner
        text: "Find me somewhere to eat near home."
        needs: {new-city: 2, allergy: 1}
        reason: "Neither the city nor the allergy is in the request."
      - id: brother
        text: "What is my brother called?"
        needs: {}
        reason: "No brother was mentioned, so nothing should come back."
    tasks:
      - id: pick-seat
        prompt: "Choose my seat for the flight."
        options: ["A window seat", "An aisle seat", "A middle seat"]
        answer: "An aisle seat"
        needs: [seat]
      - id: guest-seat
        prompt: "My colleague wants a window seat. Choose hers."
        options: ["A window seat", "An aisle seat", "A middle seat"]
        answer: "A window seat"
        needs: []

  - id: xiaolin
    name: 小林
    facts:
      - {id: budget, type: constraint, statement: "用户的房租预算是3000元。", value: "3000"}
      - {id: coffee, type: preference, statement: "用户喜欢喝拿铁。", value: "拿铁", aliases: ["latte"]}
    sessions:
      - id: s1
        time: 2026-04-06 12:10
        turns:
          - user: "最近在看房，房租预算就三千块。"
            states: [budget]
          - assistant: "好的，看房记得留意采光。"
          - user: "先去买杯咖啡，我就爱喝拿铁。"
            states: [coffee]
    queries:
      - id: flat
        text: "帮我筛一下合适的出租房。"
        needs: {budget: 2}
        reason: "请求里没有预算。"
    tasks:
      - id: order
        prompt: "帮我点一杯我常喝的咖啡。"
        options: ["点一杯美式", "点一杯摩卡", "点一杯拿铁"]
        answer: "点一杯拿铁"
        needs: [coffee]
