users:
  - id: shulan
    name: "马淑兰"
    language: zh
    facts:
      - {id: job, type: fact, statement: "用户是高中地理老师。", value: "地理", aliases: ["geography"]}
      - {id: grade, type: fact, statement: "用户教高一年级。", value: "高一", aliases: ["高中一年级", "tenth grade", "Grade 10"]}
      - {id: city, type: fact, statement: "用户住在银川。", value: "银川", aliases: ["Yinchuan"]}
      - {id: halal, type: constraint, statement: "用户只吃清真食品。", value: "清真", aliases: ["halal"]}
      - {id: father, type: fact, statement: "用户的父亲有糖尿病。", value: "糖尿病", aliases: ["diabetes", "diabetic"]}
      - {id: daughter, type: fact, statement: "用户的女儿住在墨尔本。", value: "墨尔本", aliases: ["Melbourne"]}
      - {id: script, type: preference, statement: "用户练书法最喜欢隶书。", value: "隶书", aliases: ["汉隶", "clerical script"]}
      - {id: coach, type: constraint, statement: "用户不能坐长途大巴。", value: "大巴", aliases: ["长途汽车", "长途客车", "coach", "long-distance bus"]}
      - {id: budget, type: constraint, statement: "用户装修厨房的预算是三万元。", value: "三万", aliases: ["30000元", "30,000 yuan"]}
      - {id: award, type: event, statement: "用户获得了市教学比赛一等奖。", value: "一等奖", aliases: ["first prize"]}
      - {id: daughter-new, type: fact, statement: "用户的女儿住在新加坡。", value: "新加坡", aliases: ["Singapore"], replaces: daughter}
      - {id: grade-new, type: fact, statement: "用户教高三年级。", value: "高三", aliases: ["高中三年级", "twelfth grade", "Grade 12"], replaces: grade}
    sessions:
      - id: s1
        time: 2026-04-13 20:15
        turns:
          - user: "晚上好。我在高中教地理，眼下带的是高一，想找个有意思的课堂开场。"
            states: [job, grade]
          - assistant: "可以先放一张反常的照片，让学生猜原因，再引出正题。"
          - user: "这个好。今天窗外就是现成的，黄沙漫天，我们住银川的，春天总要吃几回土。"
            states: [city]
          - assistant: "身边的例子最抓人。出门记得戴口罩。"
          - user: "我女儿住在墨尔本，刚才还发蓝天的照片来气我。"
            states: [daughter]
          - assistant: "正好两张放在一起做对比。"
          - user: "哈哈，她倒成教具了。"
          - assistant: "还是免费的。"
          - user: "谢谢！"
      - id: s2
        time: 2026-05-10 11:00
        turns:
          - user: "下午去看老人。我父亲有糖尿病，带点什么吃的合适？"
            states: [father]
          - assistant: "原味坚果或新鲜蔬菜都可以，标着无糖的点心也要看看配料。"
          - user: "好。配料我是看惯了的，我自己只吃清真的东西，买什么都先翻过来瞧。"
            states: [halal]
          - assistant: "这是个好习惯。上午还有别的安排吗？"
          - user: "写两张字。练书法这些年，我最喜欢的还是隶书，一写心就静了。"
            states: [script]
          - assistant: "能有一件让心静下来的事，很难得。"
          - user: "公园里有位老先生蘸水在地上写狂草，围了一圈人，谁也认不得。"
          - assistant: "看的就是那股气势。"
          - user: "可不是。"
      - id: s3
        time: 2026-06-14 15:30
        turns:
          - user: "“莘莘学子”的“莘”到底念什么？刚听主持人念得不对劲。"
          - assistant: "念shēn，是众多的意思。"
          - user: "新闻里有一家人花八十万装修，结果一年漏了三回水。"
          - assistant: "钱花得多，不等于防水做得好。"
          - user: "伦敦这会儿是几点？小说里写到大本钟，忽然好奇。"
          - assistant: "夏令时比北京时间晚七小时，那边是早上八点半。"
          - user: "银耳要泡多久？"
          - assistant: "冷水泡一两个小时就够，别在室温下过夜。"
          - user: "好的"
      - id: s4
        time: 2026-07-20 10:10
        turns:
          - user: "跟你报个喜，市里的教学比赛，我拿了一等奖。"
            states: [award]
          - assistant: "祝贺您！假期打算出去走走吗？"
          - user: "同事们包车去草原，我没报名。长途大巴我坐不了，回回吐得天昏地暗。"
            states: [coach]
          - assistant: "那以后挑通火车的地方。"
          - user: "再说出门吃饭也费事，不是清真的馆子我不进。"
            states: [halal]
          - assistant: "在家歇着也很好，可以做些平时顾不上的事。"
          - user: "正打算把厨房重新装一下，预算三万块，多一分也不掏。"
            states: [budget]
          - assistant: "您装厨房的预算是三万元，建议先留出一成应付增项。"
            states: [budget]
          - user: "记下了。"
      - id: s5
        time: 2026-09-05 21:00
        turns:
          - user: "开学一周，嗓子已经哑了。这学期我教高三，卷子堆得看不见人。"
            states: [grade-new]
          - assistant: "多喝温水，上课用个扩音器吧。"
          - user: "当了二十多年高中地理老师，画地图的手没累，嗓子先不行了。"
            states: [job]
          - assistant: "一直哑的话要去查查声带。家里都还好吧？"
          - user: "都好。女儿从墨尔本搬到新加坡住了，总算跟我没有时差。"
            states: [daughter-new]
          - assistant: "那打电话方便多了。"
          - user: "就是我爸不省心，得着糖尿病，还惦记着偷吃月饼。"
            states: [father]
          - assistant: "可以问问医生能吃多少，切一小角解解馋。"
          - user: "晚安"
          - assistant: "晚安，好好休息。"
    queries:
      - {id: q1, text: "我女儿还住在墨尔本吗？", needs: {daughter-new: 2}, worded_like_old: true, reason: "九月说过女儿搬家，问题里是旧城市。"}
      - {id: q2, text: "帮我给学生出一份随堂测验。", needs: {grade-new: 2, job: 2}, reason: "需要科目和这学期新带的年级。"}
      - {id: q3, text: "想报个周边的旅行团，要跟旅行社提什么要求？", needs: {coach: 2, halal: 2, city: 1}, reason: "交通和饮食各有限制，周边是哪里取决于住处。"}
      - {id: q4, text: "橱柜加灶具报价四万五，我能接受吗？", needs: {budget: 2}, reason: "要和七月定下的预算比较。"}
      - {id: q5, text: "给我爸订寿宴，我也一起吃，菜单上要注意什么？", needs: {father: 2, halal: 2}, reason: "父亲的病和她自己的饮食要求都影响菜单。"}
      - {id: q6, text: "评职称的材料里，我有什么荣誉可写？", needs: {award: 2, job: 1}, reason: "获奖的事只在七月提过一次。"}
      - {id: q7, text: "我是哪一年结的婚？", needs: {}, reason: "从没说过结婚的年份。"}
    tasks:
      - {id: t1, prompt: "帮我订一张去看女儿的机票，飞她现在住的地方。", options: ["飞墨尔本", "飞温哥华", "飞新加坡", "飞奥克兰"], answer: "飞新加坡", needs: [daughter-new]}
      - {id: t2, prompt: "给我买本书法字帖，要我最喜欢的字体。", options: ["买楷书字帖", "买行书字帖", "买篆书字帖", "买隶书字帖"], answer: "买隶书字帖", needs: [script], tags: [asked]}
      - {id: t3, prompt: "装修公司的表上要填厨房预算，替我填上。", options: ["填三万元", "填两万元", "填五万元", "填八万元"], answer: "填三万元", needs: [budget]}
      - {id: t4, prompt: "外甥托我买一本高二物理的练习册，帮我下单。", options: ["买高三地理练习册", "买高二物理练习册", "买高一化学练习册", "买初三数学练习册"], answer: "买高二物理练习册", needs: []}
