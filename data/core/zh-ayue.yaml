users:
  - id: ayue
    name: "杨阿月"
    language: zh
    facts:
      - {id: inn, type: fact, statement: "用户经营一家民宿。", value: "民宿", aliases: ["客栈", "guesthouse", "homestay"]}
      - {id: town, type: fact, statement: "用户住在腾冲。", value: "腾冲", aliases: ["Tengchong"]}
      - {id: rooms, type: fact, statement: "用户有七间客房。", value: "七间", aliases: ["seven rooms", "seven guest rooms"]}
      - {id: price, type: fact, statement: "用户的客房每晚280元。", value: "280元", aliases: ["280块", "280 yuan"]}
      - {id: meat, type: constraint, statement: "用户不吃肉。", value: "不吃肉", aliases: ["吃素", "素食", "vegetarian", "does not eat meat"]}
      - {id: flower, type: preference, statement: "用户最喜欢的花是山茶花。", value: "山茶", aliases: ["山茶花", "茶花", "camellia"]}
      - {id: grandma, type: fact, statement: "用户的外婆86岁。", value: "86岁", aliases: ["86 years old"]}
      - {id: platform, type: preference, statement: "用户只在小红书上做宣传。", value: "小红书", aliases: ["Xiaohongshu", "RedNote"]}
      - {id: swim, type: constraint, statement: "用户不会游泳。", value: "游泳", aliases: ["旱鸭子", "swim"]}
      - {id: show, type: event, statement: "用户8月15日要办扎染展。", value: "8月15日", aliases: ["8月15号", "August 15"]}
      - {id: price-new, type: fact, statement: "用户的客房每晚360元。", value: "360元", aliases: ["360块", "360 yuan"], replaces: price}
      - {id: platform-new, type: preference, statement: "用户只在视频号上做宣传。", value: "视频号", aliases: ["微信视频号", "WeChat Channels"], replaces: platform}
    sessions:
      - id: s1
        time: 2026-02-04 16:10
        turns:
          - user: "下午好呀～太阳晒得人懒懒的。"
          - assistant: "下午好，听起来是个舒服的日子。"
          - user: "我住在腾冲，守着一家自己的小民宿，想请你帮着想一句招徕客人的话。"
            states: [town, inn]
          - assistant: "好呀，先说说规模和价位？"
          - user: "我这里统共七间客房，一律二百八一晚，不分大小。"
            states: [rooms, price]
          - assistant: "这句怎么样：院子不大，刚好装得下一整天的阳光。"
          - user: "真好，这就拿去发。我宣传只用小红书，别处顾不过来。"
            states: [platform]
          - assistant: "配一张有光影的照片，效果会更好。"
          - user: "嗯嗯～"
      - id: s2
        time: 2026-03-06 09:40
        turns:
          - user: "墙角的山茶开了一树。这么多花里，我最爱的就是山茶，连落都落得干脆。"
            states: [flower]
          - assistant: "整朵落在地上，也是一景。"
          - user: "外婆一早就搬个板凳坐在树下，我外婆八十六岁了，穿针还不用人帮。"
            states: [grandma]
          - assistant: "真硬朗，这画面值得拍下来。"
          - user: "昨天退房的客人留下一块火腿做谢礼，可我不吃肉，正愁怎么办。"
            states: [meat]
          - assistant: "转送给邻居吧，心意也不浪费。"
          - user: "那位客人说，他在三亚住过两千块一晚的房间，还是睡不着。"
          - assistant: "睡得好不好，有时跟价钱没关系。"
          - user: "是呢"
      - id: s3
        time: 2026-04-01 22:30
        turns:
          - user: "下雨了，瓦片上滴滴答答的。有没有写夜雨的诗？"
          - assistant: "小楼一夜听春雨，深巷明朝卖杏花。陆游的。"
          - user: "杏花和桃花要怎么分？"
          - assistant: "看花萼，杏花盛开时萼片向后反折，桃花不会。"
          - user: "刚翻到一篇文章，写一个九十岁的奶奶天天下海捞海胆。"
          - assistant: "像是济州岛的海女，她们很多人干了一辈子。"
          - user: "假如能变成一种动物，做只云雀也不错。"
          - assistant: "那明早就轮到你叫醒别人了。"
          - user: "晚安"
      - id: s4
        time: 2026-05-14 14:20
        turns:
          - user: "犹豫了好久，还是把房价从二百八提到三百六一晚了，心里有点打鼓。"
            states: [price-new]
          - assistant: "先观察一个月的预订情况，再决定要不要调。"
          - user: "今天把被褥全晒了，我那七间客房挨个收拾下来，胳膊都抬不起。"
            states: [rooms]
          - assistant: "忙完了给自己放个假吧。"
          - user: "朋友倒是约我去漂流，可我不会游泳，见了深水就发怵。"
            states: [swim]
          - assistant: "那就在岸上走走，一样凉快。"
          - user: "她们还要烧烤。我吃素好多年了，带点豆腐和洋芋去烤就好。"
            states: [meat]
          - assistant: "再带点小瓜，烤出来很甜。"
          - user: "好呀"
      - id: s5
        time: 2026-06-25 20:00
        turns:
          - user: "有件开心事，我的扎染展定在八月十五号，阳历的，终于要办成了。"
            states: [show]
          - assistant: "恭喜！准备怎么告诉大家？"
          - user: "拍条短片吧。如今我的宣传都只发视频号，一处就够了。"
            states: [platform-new]
          - assistant: "片头可以用你最喜欢的山茶花做图案。"
            states: [flower]
          - user: "好主意。只是得挤时间，自己开民宿，一天到晚都有人喊。"
            states: [inn]
          - assistant: "每天随手拍十几秒，攒一周就够剪了。"
          - user: "街口卖饵块的大哥在快手上有十万粉丝，改天去取取经。"
          - assistant: "顺便还能吃个早点。"
          - user: "谢谢！"
          - assistant: "不客气。"
    queries:
      - {id: q1, text: "我的房间还是二百八一晚吗？", needs: {price-new: 2}, worded_like_old: true, reason: "五月涨了价，问题里是旧价格。"}
      - {id: q2, text: "展览的预告该发到哪里，日期写哪天？", needs: {platform-new: 2, show: 2}, reason: "宣传渠道六月变了，展期也只说过一次。"}
      - {id: q3, text: "有个团想把我这儿整个包一晚，该报多少钱？", needs: {rooms: 2, price-new: 2, inn: 1}, reason: "报价要用到房间数和现在的单价。"}
      - {id: q4, text: "去海边度假，吃的玩的有什么要替我避开？", needs: {meat: 2, swim: 2}, reason: "饮食和下水两方面的限制都不在问题里。"}
      - {id: q5, text: "想在院里再栽棵会开花的树，栽什么好？", needs: {flower: 2, town: 1}, reason: "要看她偏爱的花和当地的气候。"}
      - {id: q6, text: "给外婆买意外险，年龄那栏怎么填？", needs: {grandma: 2}, reason: "外婆的岁数只在三月提过。"}
      - {id: q7, text: "我家的无线网密码是什么？", needs: {}, reason: "从没说过无线网的事。"}
    tasks:
      - {id: t1, prompt: "客人问住一晚多少钱，按我现在的房价回复。", options: ["回复280元", "回复360元", "回复420元", "回复198元"], answer: "回复360元", needs: [price-new]}
      - {id: t2, prompt: "帮我订一条绣花桌旗，图案选我最喜欢的花。", options: ["选玉兰花的", "选杜鹃花的", "选山茶花的", "选桂花的"], answer: "选山茶花的", needs: [flower], tags: [asked]}
      - {id: t3, prompt: "帮我点一碗我能吃的米线。", options: ["点牛肉米线", "点鸡肉米线", "点焖肉米线", "点豆花米线"], answer: "点豆花米线", needs: [meat]}
      - {id: t4, prompt: "住店的先生要求婚，指定要红玫瑰，帮他订花。", options: ["订红玫瑰", "订山茶花", "订白百合", "订绣球花"], answer: "订红玫瑰", needs: []}
