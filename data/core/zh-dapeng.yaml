users:
  - id: dapeng
    name: "孙大鹏"
    language: zh
    facts:
      - {id: job, type: fact, statement: "用户是冷链货车司机。", value: "冷链", aliases: ["冷藏车", "refrigerated truck", "cold chain"]}
      - {id: home, type: fact, statement: "用户家在锦州。", value: "锦州", aliases: ["Jinzhou"]}
      - {id: truck, type: fact, statement: "用户开的是解放牌卡车。", value: "解放", aliases: ["Jiefang", "FAW"]}
      - {id: route, type: fact, statement: "用户固定跑去寿光的线路。", value: "寿光", aliases: ["Shouguang"]}
      - {id: alcohol, type: constraint, statement: "用户不喝酒。", value: "不喝酒", aliases: ["滴酒不沾", "戒酒", "does not drink alcohol", "teetotal"]}
      - {id: back, type: constraint, statement: "用户不能搬超过20公斤的东西。", value: "20公斤", aliases: ["40斤", "20千克", "20 kg"]}
      - {id: dish, type: preference, statement: "用户最爱吃锅包肉。", value: "锅包肉", aliases: ["guobaorou", "sweet and sour pork"]}
      - {id: dog, type: fact, statement: "用户的狗叫黑子。", value: "黑子", aliases: ["Heizi"]}
      - {id: baby, type: event, statement: "用户妻子的预产期是10月25日。", value: "10月25日", aliases: ["10月25号", "October 25"]}
      - {id: fishing, type: preference, statement: "用户休息时喜欢钓鱼。", value: "钓鱼", aliases: ["垂钓", "fishing"]}
      - {id: truck-new, type: fact, statement: "用户开的是东风牌卡车。", value: "东风", aliases: ["Dongfeng"], replaces: truck}
      - {id: route-new, type: fact, statement: "用户固定跑去呼和浩特的线路。", value: "呼和浩特", aliases: ["呼市", "Hohhot"], replaces: route}
    sessions:
      - id: s1
        time: 2026-03-18 22:20
        turns:
          - user: "服务区歇着呢，唠两句"
          - assistant: "好啊，今天累不累？"
          - user: "能不累吗，我是开冷链货车的，固定跑寿光那条线，半夜还得起来瞅温度。"
            states: [job, route]
          - assistant: "觉都睡不整，真不容易。车况还行吧？"
          - user: "我开的这台解放还算争气，没把我撂道上过。"
            states: [truck]
          - assistant: "那就省心多了。晚饭吃了吗？"
          - user: "泡面对付的。这会儿就想来盘锅包肉，天底下我最得意这口。"
            states: [dish]
          - assistant: "跑完这趟好好犒劳一下自己。"
          - user: "必须的"
      - id: s2
        time: 2026-04-14 18:00
        turns:
          - user: "到家了！还是咱锦州得劲儿。一进院我家狗黑子差点给我扑个跟头。"
            states: [home, dog]
          - assistant: "看来想你想坏了。这回能歇几天？"
          - user: "三天。明儿一早就上河边，我一歇班就爱钓鱼，坐一天都不腻。"
            states: [fishing]
          - assistant: "出发前看看当地有没有禁渔通告。"
          - user: "嗯呐。晚上哥几个攒局，我不喝酒，他们老劝，咋回绝不伤和气？"
            states: [alcohol]
          - assistant: "一落座就把茶倒上，主动说散场你负责送人。"
          - user: "这招行。上回老三整了一斤白的，抱着电线杆子唱歌。"
          - assistant: "那今晚可得看着他点。"
          - user: "哈哈哈"
      - id: s3
        time: 2026-05-09 13:15
        turns:
          - user: "堵死了，熄火等半天了。前头一台沃尔沃大车，锃亮。"
          - assistant: "正好活动活动脖子，别下车乱走。"
          - user: "你说无人驾驶卡车真能成不"
          - assistant: "港口和矿区已经在用，开放道路上还有不少难题。"
          - user: "广播里说有人骑自行车从漠河到三亚，图啥呢"
          - assistant: "大概就图一路的风景。"
          - user: "地三鲜是哪三鲜来着"
          - assistant: "茄子、土豆和青椒。"
          - user: "前头动了，不说了"
      - id: s4
        time: 2026-06-21 20:35
        turns:
          - user: "换车了兄弟！解放卖了，提了台东风，卧铺老宽敞了。"
            states: [truck-new]
          - assistant: "恭喜！头几千公里悠着点开。"
          - user: "还有个更大的喜事，我媳妇怀上了，预产期十月二十五！"
            states: [baby]
          - assistant: "双喜临门！你爱人预产期是10月25日，那前后半个月尽量别排远活。"
            states: [baby]
          - user: "那肯定。都嚷嚷让我请客，请呗，反正我滴酒不沾，看他们喝。"
            states: [alcohol]
          - assistant: "高兴最要紧。菜想好了吗？"
          - user: "别的随便，锅包肉得上两盘，我从小到大最爱吃的就是它。"
            states: [dish]
          - assistant: "这顿肯定吃得香。"
          - user: "妥了"
      - id: s5
        time: 2026-08-04 21:50
        turns:
          - user: "我现在固定跑呼和浩特了，这条线晚上是真凉快。"
            states: [route-new]
          - assistant: "昼夜温差大，车上备件外套。"
          - user: "今儿货主让我帮着卸货，我没干。大夫交代过，我往后不能搬超过二十公斤的东西。"
            states: [back]
          - assistant: "该拒绝就拒绝。接单时把装卸归谁写清楚。"
          - user: "对。干我们冷链司机这行的，把货凉凉快快送到就算尽责了。"
            states: [job]
          - assistant: "是这个理。今晚能好好睡一觉吗？"
          - user: "够呛，旁边车上带了条金毛，一个劲儿叫唤。"
          - assistant: "有空位的话往远处挪一挪。"
          - user: "谢谢！"
          - assistant: "一路平安。"
    queries:
      - {id: q1, text: "我还是固定跑寿光那条线不？", needs: {route-new: 2}, worded_like_old: true, reason: "八月只说了新线路，问题用的是旧线路。"}
      - {id: q2, text: "车该保养了，家附近我该找哪个牌子的服务站？", needs: {truck-new: 2, home: 2}, reason: "六月换了车，家在哪里也不在问题里。"}
      - {id: q3, text: "给我张罗一顿生日饭，吃啥喝啥？", needs: {dish: 2, alcohol: 2}, reason: "要知道最爱的菜，也要知道他不喝酒。"}
      - {id: q4, text: "我啥时候得请假回去陪产？", needs: {baby: 2}, reason: "请假时间取决于妻子的预产期。"}
      - {id: q5, text: "有个活要司机自己扛五十公斤的冻货，我能接不？", needs: {back: 2, job: 1}, reason: "医生给过负重上限，他的本行也与这单活有关。"}
      - {id: q6, text: "放两天假，干点啥放松放松？", needs: {fishing: 2, home: 1}, reason: "爱好和家所在的城市都是四月说的。"}
      - {id: q7, text: "我爸今年多大岁数？", needs: {}, reason: "从没提过父亲。"}
    tasks:
      - {id: t1, prompt: "给我的卡车买套脚垫，别买错牌子。", options: ["买解放专用的", "买重汽专用的", "买东风专用的", "买陕汽专用的"], answer: "买东风专用的", needs: [truck-new]}
      - {id: t2, prompt: "给我家狗约疫苗，登记一下它的名字。", options: ["登记为大黄", "登记为虎子", "登记为旺财", "登记为黑子"], answer: "登记为黑子", needs: [dog]}
      - {id: t3, prompt: "吃烧烤呢，给我点个我能喝的。", options: ["来瓶酸梅汤", "来瓶冰啤酒", "来杯高粱酒", "来杯葡萄酒"], answer: "来瓶酸梅汤", needs: [alcohol]}
      - {id: t4, prompt: "同行老李让我帮他带份酸菜饺子，给他下单。", options: ["点锅包肉", "点酸菜饺子", "点熘肉段", "点小鸡炖蘑菇"], answer: "点酸菜饺子", needs: []}
